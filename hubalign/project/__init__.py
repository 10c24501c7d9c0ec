"""A project: one SQLite file that holds talks, the edit log, the lexicon and settings."""

from hubalign.project.editor import Editor
from hubalign.project.store import Project

__all__ = ["Editor", "Project"]
