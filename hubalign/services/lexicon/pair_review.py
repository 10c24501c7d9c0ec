"""Reviewing suggested word pairs: what waits, in which order, and what has been decided."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hubalign.model import FileError, Progress, Suggestion, WordPair, no_progress
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.word_pair import ExtractionResult
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage import lexicon
from hubalign.storage.project import Project


def last_found(path: Path) -> ExtractionResult:
    """The suggestions that were stored when the extractor last ran."""
    with Project(path) as project:
        return ExtractionResult(lexicon.suggestions(project))


def find(path: Path, method: str, progress: Progress = no_progress) -> ExtractionResult:
    """Run the extractor. The default method's suggestions are stored, to show at once when the project next opens."""
    from hubalign.services.lexicon import extraction

    found = extraction.extract(path, method, progress)
    with suppress(FileError), Project(path) as project:  # a project that cannot be written can still be read
        if method == "best" and found.suggestions != lexicon.suggestions(project):
            lexicon.keep_suggestions(project, found.suggestions)
    return found


class PairReview:
    """The queue of suggested pairs, and the verdicts given on them."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.verdicts = word_pairs.verdicts(project)
        self.suggestions: dict[WordPair, Suggestion] = {}
        self._skipped: dict[WordPair, None] = {}
        self._taken: list[dict[WordPair, Verdict]] = []
        """For each decision since the project was opened, the verdicts that it replaced."""

    @property
    def waiting(self) -> list[WordPair]:
        """The pairs that have no verdict yet, with those that were skipped last."""
        ahead = [pair for pair in self.suggestions if pair not in self._skipped]
        return [pair for pair in (*ahead, *self._skipped) if pair in self.suggestions and pair not in self.verdicts]

    def decided(self, *verdicts: Verdict) -> list[WordPair]:
        """The pairs that have one of these verdicts, the latest first."""
        return [pair for pair, verdict in reversed(self.verdicts.items()) if verdict in verdicts]

    def take(self, found: Sequence[Suggestion], in_view: Collection[WordPair] = ()) -> None:
        """Take new suggestions. Those in view keep their places, and those just decided stay for taking back."""
        fresh, held = {each.pair: each for each in found}, {*in_view, *(pair for each in self._taken for pair in each)}
        self.suggestions = {pair: old for pair, old in self.suggestions.items() if pair in held} | fresh

    def skip(self, pair: WordPair) -> None:
        """Put a pair at the end of the queue."""
        self._skipped.pop(pair, None)
        self._skipped[pair] = None

    def decide(self, chosen: Mapping[WordPair, Verdict], annotator: str) -> None:
        """Store verdicts."""
        before = {pair: self.verdicts.get(pair, Verdict.OPEN) for pair in chosen}
        if before == chosen:
            raise NothingToDo("That is decided already.")
        self._store(chosen, annotator)
        self._taken.append(before)

    def _store(self, chosen: Mapping[WordPair, Verdict], annotator: str) -> None:
        word_pairs.decide(self._project, chosen, annotator)
        for pair, verdict in chosen.items():
            self.verdicts.pop(pair, None)
            if verdict is not Verdict.OPEN:
                self.verdicts[pair] = verdict
