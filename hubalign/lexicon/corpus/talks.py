"""A project's talks as the lexicon reads them: plain text and rows, with the languages in one order for all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Floats, Sparse, sparse
from hubalign.lexicon.corpus.cache import CorpusCache, PlainText
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.model import AlignedBitext, Link, Side
from hubalign.model.word_pair import UsageExample
from hubalign.text import tags


class WeightedRow(NamedTuple):
    """One row of a talk, and how far it is believed."""

    sentences: tuple[range, range]
    """Those in the first language, and those in the second."""
    weight: float
    confirmed: bool


class TalkText(NamedTuple):
    """One talk's plain sentences in each language, and its rows."""

    id: str
    texts: tuple[PlainText, PlainText]
    rows: list[WeightedRow]

    @classmethod
    def of(cls, talk: str, bitext: AlignedBitext, first_language: str) -> "TalkText":
        """The talk with the side that is in `first_language` first, whichever way it was interpreted."""
        first, second = sorted(Side, key=lambda side: bitext.on(side).language != first_language)

        def plain(side: Side) -> PlainText:
            return tuple(tags.plain(sentence.text) for sentence in bitext.on(side).sentences)

        rows = [WeightedRow((link.on(first), link.on(second)), _weight(link), link.confirmed) for link in bitext.links]
        return cls(talk, (plain(first), plain(second)), rows)


class TalkRows:
    """The rows of all talks, numbered through, over corpora that hold their texts."""

    def __init__(self, talks: Sequence[TalkText], caches: Sequence[CorpusCache]) -> None:
        self._origins = [(talk, number) for talk in talks for number in range(len(talk.rows))]
        rows = [row for talk in talks for row in talk.rows]
        self.confirmed = np.array([row.confirmed for row in rows], bool)
        source, target = (self._sentences_in_rows(side, cache) for side, cache in enumerate(caches))
        self.parallel = ParallelRows(source, target, np.array([row.weight for row in rows]))
        source_lengths, target_lengths = self.parallel.lengths((caches[0].corpus, caches[1].corpus))
        self.example_cost: Floats = (source_lengths + target_lengths + 10) / self.parallel.weights**3
        """Lowest for a short row that is sure to be right, which makes the best example."""

    def example(self, row: int) -> UsageExample:
        """A row's text, with its talk and its number there."""
        talk, number = self._origins[row]
        first, second = (
            " ".join(text[sentences.start : sentences.stop])
            for text, sentences in zip(talk.texts, talk.rows[number].sentences, strict=True)
        )
        return UsageExample(first, second, talk.id, number)

    def _sentences_in_rows(self, side: int, cache: CorpusCache) -> Sparse:
        rows, sentences, offset = [], [], 0
        for row, (talk, number) in enumerate(self._origins):
            if number == 0:  # finding a text takes as long as hashing it
                offset = cache.first_sentence[talk.texts[side]]
            for sentence in talk.rows[number].sentences[side]:
                rows.append(row)
                sentences.append(offset + sentence)
        return sparse(np.array(rows, int), np.array(sentences, int), (len(self._origins), len(cache.sentences)))


def _weight(link: Link) -> float:
    """Even a wrong row is mostly right about which words go together. An omission says little against a pair."""
    if not link.source or not link.target:
        return 0.3
    if link.confirmed:
        return 1
    return 0.8 if link.confidence is None else 0.5 + 0.3 * link.confidence
