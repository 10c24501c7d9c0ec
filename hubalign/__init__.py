"""Align a speech with its interpretation, correct the rows, and count the work.

The names in `__all__` come from `hubalign.api`, which is imported when one of them is first used.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "0.1.0"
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

_PACKAGE = Path(__file__).parent
# A wheel has the folder inside the package. A checkout, and so an editable install, has it beside the package.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"

if TYPE_CHECKING:
    from hubalign.api import ProjectFile, aligned, count_effort, open_project, read, rows, suggest, write
    from hubalign.model import AlignedBitext, Bitext, HubalignError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'hubalign' has no attribute {name!r}")
        return getattr(import_module("hubalign.api"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
