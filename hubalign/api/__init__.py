"""What scripts need, as plain objects and DataFrames. docs/library.md has examples."""

from hubalign.api.functions import aligned, count_effort, read, rows, suggest, write
from hubalign.api.project_file import ProjectFile, open_project
from hubalign.model import AlignedBitext, Bitext, HubalignError

__all__ = [
    "AlignedBitext",
    "Bitext",
    "HubalignError",
    "ProjectFile",
    "aligned",
    "count_effort",
    "open_project",
    "read",
    "rows",
    "suggest",
    "write",
]
