"""The extractor's view of its input: both corpora, their centered space, and the aligned rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hubalign.lexicon import rows as row_evidence
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.known import Known
from hubalign.lexicon.rows import Index, Meetings, Numbers, Values
from hubalign.lexicon.space import Space, Vectors
from hubalign.model import Progress, quiet
from hubalign.text.word import Word
from hubalign.text.words import words

_CONTEXT_SHARE = 0.15  # of a pair's score, the most that centered similarity adds to what the rows say


class TextRow(NamedTuple):
    """Plain text. Either side may be empty."""

    source: str
    target: str
    weight: float = 1
    """How far the row is believed."""
    talk: str | None = None
    row: int | None = None


class Extractor:
    def __init__(
        self,
        known: Known,
        rows: Sequence[TextRow] = (),
        texts: Mapping[int, Sequence[str]] | None = None,
        progress: Progress = quiet,
    ) -> None:
        """`texts` holds unaligned sentences for side 0, side 1 or both."""
        texts = texts or {}
        total, done = 2 * len(rows) + sum(map(len, texts.values())), 0

        def read(sentences: Iterable[str], side: int) -> Iterator[list[Word]]:
            nonlocal done
            for sentence in sentences:
                if done % 500 == 0:
                    progress("Reading the text", 0.7 * done / total)
                done += 1
                yield words(sentence, known.languages[side])

        def everything(side: int) -> Iterator[Sequence[Word]]:
            # Several interpreters share one speech, whose sentences count once.
            yield from dict(zip(columns[side], sides[side], strict=True)).values()
            yield from read(texts.get(side, ()), side)

        columns = [row.source for row in rows], [row.target for row in rows]
        sides = [list(read(columns[side], side)) for side in (0, 1)]
        self.known = known
        self.source, self.target = (Corpus.of(everything(side), known.languages[side]) for side in (0, 1))
        progress("Comparing contexts", 0.7)
        self.space = Space(self.source, self.target, known.seeds(self.source, self.target))
        self.indexes = Index(sides[0], known.languages[0]), Index(sides[1], known.languages[1])
        self._weights = np.array([row.weight if row.source and row.target else 0.3 for row in rows], dtype=float)

    def meetings(self, asked: Numbers, floor: float) -> tuple[Meetings, Values]:
        """Pairs from the rows, scored together with their similarity in the space; and that similarity."""
        found = row_evidence.meetings(*self.indexes, self._weights, self.known, asked, floor)
        similarity = np.zeros(len(found.score))
        for block in np.array_split(np.arange(len(similarity)), len(similarity) // 4000 + 1):
            block = block[found.score[block] > 0.05]
            similarity[block] = (self._vectors(0, found.source[block]) * self._vectors(1, found.target[block])).sum(1)
        score = found.score * (1 - _CONTEXT_SHARE + _CONTEXT_SHARE * np.clip(2 * similarity, 0, 1))
        return Meetings(found.source, found.target, score, found.fit), similarity

    def _vectors(self, side: int, terms: Numbers) -> Vectors:
        """A term that the corpus does not count as one word stands for its last word, which is its head."""
        index, (distinct, where) = self.space.corpora[side].index, np.unique(terms, return_inverse=True)
        chosen = (self.indexes[side].terms[number] for number in distinct)
        numbers = np.array([index.get(term.key, index.get(term.parts[-1].base, -1)) for term in chosen], dtype=np.intp)
        vectors: Vectors = (self.space.vectors(side, np.maximum(numbers, 0)) * (numbers >= 0)[:, None])[where]
        return vectors
