"""The table of Takagi, Matsubara and Inagaki (2003) for any aligners, with paired bootstrap intervals over talks."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hubalign import __version__
from hubalign.effort import Effort
from hubalign.formats.tables import delimited, xlsx
from hubalign.languages import DICTIONARIES
from hubalign.model import FileError
from hubalign.report import frames

DRAWS = 2000


def signature() -> str:
    """The version and settings behind a comparison, for citing."""
    dictionaries = ", ".join(dictionary.title for dictionary in DICTIONARIES)
    return (
        f"hubalign {__version__} | weights: built-in | dictionary: {dictionaries} | "
        f"intervals: 95%, paired bootstrap over talks, {DRAWS} draws, seed 0"
    )


def table(scores: Mapping[str, Sequence[Effort]]) -> pd.DataFrame:
    """A line for each aligner, from its effort in each of the same talks. `naive` must be among them.

    Every aligner is scored on the same draws of talks. `excess` is greedy effort beyond the best aligner's.
    """
    totals = {name: sum(efforts, Effort()) for name, efforts in scores.items()}
    best, talks = min(totals, key=lambda name: totals[name].greedy), len(scores["naive"])
    draws = np.random.default_rng(0).multinomial(talks, np.full(talks, 1 / talks), DRAWS)
    weights = np.vstack([np.ones(talks), draws])  # the first line is the sample itself
    greedy = {name: weights @ [each.greedy for each in efforts] for name, efforts in scores.items()}
    lines = []
    for name, efforts in scores.items():
        right = weights @ [each.matches.right for each in efforts]
        links = weights @ [each.matches.proposed + each.matches.wanted for each in efforts]
        line = {"aligner": name, "talks": talks, **totals[name].figures()}
        line["above_minimum"] = sum(each.greedy > each.minimum for each in efforts)
        with np.errstate(all="ignore"):
            line |= _with_interval("of_naive", greedy[name] / greedy["naive"], talks)
            line |= _with_interval("f1", 2 * right / links, talks)
        lines.append(line | _with_interval("excess", greedy[name] - greedy[best], talks))
    return pd.DataFrame(lines).replace(np.inf, np.nan)


def _with_interval(measure: str, values: NDArray[np.float64], talks: int) -> dict[str, float]:
    """The first value is the sample's, and the rest are the draws'. An interval holds 95%, and needs two talks."""
    drawn = values[1:][np.isfinite(values[1:])]
    low, high = np.percentile(drawn, (2.5, 97.5)) if talks > 1 and drawn.size else (np.nan, np.nan)
    return {measure: values[0], f"{measure}_low": low, f"{measure}_high": high}


def encoder(path: Path) -> Callable[[pd.DataFrame], bytes]:
    """What turns the table into the bytes of that file. A bad ending is refused before any aligning."""
    if path.suffix.lower() == ".csv":
        return lambda frame: delimited.to_bytes(frames.cells(frame.assign(signature=signature())))
    if path.suffix.lower() == ".xlsx":
        notes = [["signature"], [signature()]]
        return lambda frame: xlsx.workbook({"Aligners": frames.cells(frame), "Notes": notes}, path)
    raise FileError(path, "the name's ending picks the format, and must be .csv or .xlsx")


def to_cells(frame: pd.DataFrame) -> list[list[str]]:
    """The table as text for a reader, under a header."""
    counts = "added", "moved", "greedy", "minimum"
    lines = [["Aligner", *map(str.capitalize, counts), "% of naive", "F1", "Beyond the best", "Greedy above minimum"]]
    for line in frame.to_dict("records"):
        lines.append(
            [
                line["aligner"],
                *(str(line[name]) for name in counts),
                _interval_text(line, "of_naive", scale=100, decimals=1),
                _interval_text(line, "f1", scale=100, decimals=1),
                _interval_text(line, "excess", scale=1, decimals=0),
                f"{line['above_minimum']} of {line['talks']} talks",
            ]
        )
    return lines


def _interval_text(line: Mapping[Hashable, float], measure: str, scale: int, decimals: int) -> str:
    value, low, high = (f"{scale * line[measure + ending]:z.{decimals}f}" for ending in ("", "_low", "_high"))
    if value == "nan":
        return "–"
    return value if low in ("nan", high) else f"{value} [{low}, {high}]"
