"""The aligner's help with part of a talk, with all that its project has taught it. Rows are numbered as in the talk."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.model import Alternative, Link, Progress, no_progress
from hubalign.model.excerpt import Excerpt
from hubalign.storage.project import Project

if TYPE_CHECKING:
    from hubalign.align import Knowledge


def realign(
    project: Path, part: Excerpt, rows: range, pins: Sequence[tuple[int, int]], progress: Progress = no_progress
) -> list[Link]:
    """The rows that take the place of `rows` when they are aligned again."""
    from hubalign import align

    above, below = rows.start - part.rows.start, part.rows.stop - rows.stop
    own = [(source - part.start[0], target - part.start[1]) for source, target in pins]
    progress("Realigning", 0)
    with align.first_run_notices(progress):
        links = align.realign(part.bitext, range(above, above + len(rows)), own, _knowledge(project))
    return part.placed(links[above : len(links) - below])


def alternatives(project: Path, part: Excerpt, row: int, progress: Progress = no_progress) -> list[Alternative]:
    """The likeliest other alignments around a row."""
    from hubalign import align

    first = part.rows.start
    with align.first_run_notices(progress):
        found = align.alternatives(part.bitext, row - first, knowledge=_knowledge(project))
    return [
        Alternative(range(rows.start + first, rows.stop + first), tuple(part.placed(links)), probability)
        for rows, links, probability in found
    ]


def train(project: Path, progress: Progress = no_progress) -> tuple[int, int]:
    """Cross-validated moves before and after, as plain numbers that the window can take without importing numpy."""
    from hubalign.services import training

    return training.train(project, progress)[1:]


def _knowledge(path: Path) -> "Knowledge":
    from hubalign.services import training

    with Project(path) as project:
        return training.knowledge(project)
