"""Scoring aligned files against reference files."""

from pathlib import Path

from hubalign.effort import Effort, positions, score
from hubalign.formats import read_bitext
from hubalign.model import FileError, HubalignError, Side


def compare(alignment: Path, reference: Path) -> Effort:
    """Two files, or two folders whose files are paired by name and summed."""
    if alignment.is_dir() and reference.is_dir():
        names = sorted({path.name for folder in (alignment, reference) for path in folder.glob("*.json")})
        return sum((compare(alignment / name, reference / name) for name in names), Effort())
    ours, theirs = read_bitext(alignment, aligned=True), read_bitext(reference, aligned=True)
    if all([s.text for s in ours.on(side).sentences] == [s.text for s in theirs.on(side).sentences] for side in Side):
        return score(ours.links or (), theirs.links or ())
    try:
        return positions.compare(ours, theirs).effort
    except HubalignError as error:
        raise FileError(alignment, f"it cannot be compared with {reference}. {error}") from error
