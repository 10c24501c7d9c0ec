"""Between plain values and pandas."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from hubalign.report.columns import ReportColumn, TableLine

_TYPES = {"text": "string", "count": "Int64", "share": "float64", "number": "float64"}


def typed(lines: Iterable[TableLine], columns: Mapping[str, ReportColumn]) -> pd.DataFrame:
    """The lines as a frame, each column with the type for its kind."""
    frame = pd.DataFrame([[line.get(name) for name in columns] for line in lines], columns=list(columns), dtype=object)
    return frame.astype({name: _TYPES[column.kind] for name, column in columns.items()})


def values(frame: pd.DataFrame) -> list[list[Any]]:
    """A frame's lines as plain values, with None for what is unknown."""
    return list(frame.astype(object).where(frame.notna(), None).to_numpy().tolist())


def cells(frame: pd.DataFrame) -> list[list[Any]]:
    """A header and the lines, rounded as a file has them."""
    lines = [[round(cell, 4) if isinstance(cell, float) else cell for cell in line] for line in values(frame)]
    return [list(frame), *lines]
