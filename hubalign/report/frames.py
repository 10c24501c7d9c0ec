"""Between plain values and pandas."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from hubalign.report.columns import COLUMNS, Line

_TYPES = {"text": "string", "count": "Int64", "share": "float64", "number": "float64"}


def typed(lines: Iterable[Line], columns: Sequence[str]) -> pd.DataFrame:
    frame = pd.DataFrame([[line.get(name) for name in columns] for line in lines], columns=list(columns), dtype=object)
    return frame.astype({name: _TYPES[COLUMNS[name].kind] for name in columns})


def values(frame: pd.DataFrame) -> list[list[Any]]:
    """With None for what is unknown."""
    return list(frame.astype(object).where(frame.notna(), None).to_numpy().tolist())


def cells(frame: pd.DataFrame) -> list[list[Any]]:
    """A header and the lines, as a file has them."""
    return [list(frame), *([round(x, 4) if isinstance(x, float) else x for x in line] for line in values(frame))]
