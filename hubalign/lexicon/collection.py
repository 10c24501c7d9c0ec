"""Talks and extra text as two corpora and their rows. What has been tokenised or counted is kept for next time."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import HERE, Values, sparse
from hubalign.lexicon.corpus import Corpus, chunked
from hubalign.lexicon.rows import Aligned
from hubalign.lexicon.terms import Chunk
from hubalign.model import Bitext, Link, Side
from hubalign.model.word_pair import Example
from hubalign.text import tags

Text = tuple[str, ...]
"""Plain sentences."""


class TalkText(NamedTuple):
    id: str
    texts: tuple[Text, Text]
    rows: list[tuple[range, range, Link]]
    """Both have the languages in the order that was asked for."""

    @classmethod
    def of(cls, talk: str, bitext: Bitext, first_language: str) -> "TalkText":
        one, two = sorted(Side, key=lambda side: bitext.on(side).language != first_language)
        first, second = (tuple(tags.plain(each.text) for each in bitext.on(side).sentences) for side in (one, two))
        return cls(talk, (first, second), [(link.on(one), link.on(two), link) for link in bitext.links or ()])


class Shelf:
    """One language's texts. A speech counts once, however many interpreters rendered it."""

    def __init__(self, language: str) -> None:
        self.corpus = Corpus(language, [])
        self.sentences: list[str] = []
        self.starts: dict[Text, int] = {}
        self._chunks: dict[Text, list[Chunk]] = {}

    def hold(self, texts: Sequence[Text], executor: Executor = HERE) -> bool:
        """Gives whether anything changed."""
        texts, language = list(dict.fromkeys(texts)), self.corpus.language
        if texts == list(self._chunks):
            return False
        self._chunks = {text: self._chunks.get(text) or list(chunked(language, text, executor)) for text in texts}
        self.corpus = Corpus(language, (chunk for each in self._chunks.values() for chunk in each))
        self.sentences = [sentence for text in texts for sentence in text]
        self.starts = dict(zip(texts, np.cumsum([0, *map(len, texts)]).tolist(), strict=False))
        return True


class Table:
    """The rows of all talks."""

    def __init__(self, talks: Sequence[TalkText], shelves: Sequence[Shelf]) -> None:
        self._places = [(talk, row) for talk in talks for row in range(len(talk.rows))]
        self.confirmed = np.array([link.confirmed for talk in talks for *_, link in talk.rows], bool)
        sides = []
        for side, shelf in enumerate(shelves):
            held = [
                [start + sentence for sentence in row[:2][side]]
                for talk in talks
                for start in [shelf.starts[talk.texts[side]]]
                for row in talk.rows
            ]
            rows = np.repeat(np.arange(len(held)), np.array([len(each) for each in held], int))
            sentences = np.array([sentence for each in held for sentence in each], int)
            sides.append(sparse(rows, sentences, (len(held), len(shelf.sentences))))
        self.aligned = Aligned(sides[0], sides[1], np.array([_belief(*row) for talk in talks for row in talk.rows]))
        lengths = sum(rows @ np.diff(shelf.corpus.first) for rows, shelf in zip(sides, shelves, strict=True))
        self.obscurity: Values = (lengths + 10) / self.aligned.weights**3
        """A short row that is sure to be right makes the best example."""

    def example(self, row: int) -> Example:
        talk, number = self._places[row]
        first, second = (
            " ".join(t[each.start : each.stop]) for t, each in zip(talk.texts, talk.rows[number][:2], strict=True)
        )
        return Example(first, second, talk.id, number)


def _belief(first: range, second: range, link: Link) -> float:
    """Even a wrong row is mostly right about which words go together. An omission says little against a pair."""
    if not first or not second:
        return 0.3
    return 1 if link.confirmed else 0.8 if link.confidence is None else 0.5 + 0.3 * link.confidence
