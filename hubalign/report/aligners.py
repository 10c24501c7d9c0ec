"""The table of Takagi, Matsubara and Inagaki (2003) for any aligners, with paired bootstrap intervals over talks."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from hubalign import __version__
from hubalign.effort import Effort
from hubalign.formats.tables import delimited, xlsx
from hubalign.languages import dictionary
from hubalign.model import FileError
from hubalign.report import frames

DRAWS = 2000
SIGNATURE = (
    f"hubalign {__version__} | weights: built-in | dictionary: {dictionary.NAME} | "
    f"intervals: 95%, paired bootstrap over talks, {DRAWS} draws, seed 0"
)
_BOUNDS = "", "_low", "_high"


def table(scores: Mapping[str, Sequence[Effort]]) -> pd.DataFrame:
    """From each aligner's effort for the same talks, `naive` among them. Intervals hold 95%, and need two talks.

    Every aligner is scored on the same draws of talks. `excess` is greedy effort beyond the best aligner's.
    """
    totals = {name: sum(each, Effort()) for name, each in scores.items()}
    best, talks = min(totals, key=lambda name: totals[name].greedy), len(scores["naive"])
    draws = np.random.default_rng(0).multinomial(talks, np.full(talks, 1 / talks), DRAWS)
    weights = np.vstack([np.ones(talks), draws])  # the first line is the sample itself
    sums = {
        name: (weights @ [(e.greedy, 2 * e.matches.right, e.matches.proposed + e.matches.wanted) for e in each]).T
        for name, each in scores.items()
    }
    lines = []
    for name, (greedy, right, links) in sums.items():
        line = {"aligner": name, "talks": talks, **totals[name].figures()}
        line["above_minimum"] = sum(each.greedy > each.minimum for each in scores[name])
        with np.errstate(all="ignore"):
            drawn = {"of_naive": greedy / sums["naive"][0], "f1": right / links, "excess": greedy - sums[best][0]}
        for measure, values in drawn.items():
            finite = values[1:][np.isfinite(values[1:])]
            interval = np.percentile(finite, (2.5, 97.5)) if talks > 1 and finite.size else (np.nan, np.nan)
            line |= {measure + end: value for end, value in zip(_BOUNDS, (values[0], *interval), strict=True)}
        lines.append(line)
    return pd.DataFrame(lines).replace(np.inf, np.nan)


def writer(path: Path) -> Callable[[pd.DataFrame], bytes]:
    if path.suffix.lower() == ".csv":
        return lambda frame: delimited.to_bytes(frames.cells(frame.assign(signature=SIGNATURE)))
    if path.suffix.lower() == ".xlsx":
        return lambda frame: xlsx.workbook(
            {"Aligners": frames.cells(frame), "Notes": [["signature"], [SIGNATURE]]}, path
        )
    raise FileError(path, "the name's ending picks the format, and must be .csv or .xlsx")


def to_cells(frame: pd.DataFrame) -> list[list[str]]:
    counts = "added", "moved", "greedy", "minimum"
    lines = [["Aligner", *map(str.capitalize, counts), "% of naive", "F1", "Beyond the best", "Greedy above minimum"]]
    for line in frame.to_dict("records"):
        cells = [line["aligner"], *(str(line[name]) for name in counts)]
        for measure, scale, decimals in (("of_naive", 100, 1), ("f1", 100, 1), ("excess", 1, 0)):
            value, low, high = (f"{scale * line[measure + end]:z.{decimals}f}" for end in _BOUNDS)
            cells.append("–" if value == "nan" else value if low in ("nan", high) else f"{value} [{low}, {high}]")
        lines.append([*cells, f"{line['above_minimum']} of {line['talks']} talks"])
    return lines
