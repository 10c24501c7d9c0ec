"""What the aligner learns from a project: its word pairs, and weights fitted to its confirmed rows."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hubalign.align import Knowledge, first_run_notices, training, weights
from hubalign.model import AlignedBitext, FileError, Progress, no_progress
from hubalign.model.excerpt import Excerpt
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.storage import settings
from hubalign.storage.project import Project

_SHORTEST, _LONGEST = 10, 400  # rows in a stretch
_MOST_ROWS = 20_000  # more adds time but no skill


class Trained(NamedTuple):
    """What training on a project's confirmed rows came to."""

    rows: int
    before: int
    after: int
    """Cross-validated minimum moves, with the built-in weights and with the fitted ones."""

    @property
    def kept(self) -> bool:
        """Whether the fitted weights were better, and so were stored."""
        return self.after < self.before


def knowledge(project: Project) -> Knowledge:
    """A project's word pairs and weights. Weights for other features than this release has are passed over."""
    builtin, own = weights.builtin(), {}
    with suppress(ValueError, KeyError, TypeError, OSError, EOFError, zipfile.BadZipFile):
        if stored := settings.weights(project):
            own = weights.from_bytes(stored)
    fitting = {name: network for name, network in own.items() if name in builtin and network.reads_like(builtin[name])}
    return Knowledge(word_pairs.for_aligning(project), builtin | fitting)


def train(path: Path, progress: Progress = no_progress) -> Trained:
    """Fit the weights, and store them if they leave less work on speeches that they have not seen."""
    speeches: dict[str, list[AlignedBitext]] = defaultdict(list)
    rows = 0
    with Project(path) as project, first_run_notices(progress):
        # Ids are digests, so a project that has too many rows gives a fair sample of them.
        for talk in sorted(talks.counting(talks.listed(project)), key=lambda version: version.talk):
            for stretch in _stretches(Editor(project, talk.id).bitext) if talk.confirmed and rows < _MOST_ROWS else ():
                speeches[talk.speech].append(stretch)
                rows += len(stretch.links)
        if len(speeches) < 2:
            cause = f"training needs runs of {_SHORTEST} or more confirmed rows from at least two speeches"
            raise FileError(path, cause)
        trial = training.adapt(list(speeches.values()), Knowledge(word_pairs.for_aligning(project)), progress)
        trained = Trained(rows, trial.before, trial.after)
        if trained.kept:
            changed = {
                name: network for name, network in trial.weights.items() if network is not weights.builtin()[name]
            }
            settings.set_weights(project, weights.to_bytes(changed))
    return trained


def _stretches(bitext: AlignedBitext) -> Iterator[AlignedBitext]:
    for confirmed, run in groupby(enumerate(bitext.links), key=lambda each: each[1].confirmed):
        rows = [row for row, _ in run]
        for first in range(rows[0], rows[-1] + 2 - _SHORTEST, _LONGEST) if confirmed else ():
            part = Excerpt.around(bitext, range(first, min(first + _LONGEST, rows[-1] + 1))).bitext
            if part.source.sentences and part.target.sentences:
                yield part
