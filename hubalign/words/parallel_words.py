"""The content words of talks in one pair of languages, row by row.

Talks in both directions lie together. Their languages come in the order of a `WordPair`, as first and second.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hubalign.languages import get_language
from hubalign.model import AlignedBitext, Bitext, Side, WordPair
from hubalign.words.arrays import Ints, expand, starts_of
from hubalign.words.content_words import ContentWords
from hubalign.words.grid import GridAxis, WordGrid, blocks

_LONGEST = 200  # content words on one side; a longer row is linked in pieces, which keeps time and memory linear


def sides_of(talk: Bitext) -> tuple[Side, Side]:
    """The talk's sides, with that of the first language first."""
    pair = WordPair.of(talk.source.language, "", talk.target.language, "")
    first = Side.SOURCE if pair.first_language == talk.source.language else Side.TARGET
    return first, first.other


def languages_of(talk: Bitext) -> tuple[str, str]:
    """The talk's first and second language."""
    first, second = sides_of(talk)
    return talk.on(first).language, talk.on(second).language


class RowBlock(NamedTuple):
    """Some consecutive pieces of rows, and their grid."""

    grid: WordGrid
    pieces: slice


class ParallelWords:
    """Both languages' content words, with the talks end to end. A piece is a row, or a part of a very long one."""

    def __init__(self, talks: Sequence[AlignedBitext]) -> None:
        """The talks must be in the same two languages."""
        self.talks = talks
        self.languages = languages_of(talks[0])
        self.row_talk = np.repeat(np.arange(len(talks)), [len(talk.links) for talk in talks])
        self.sides: list[ContentWords] = []
        self.first_sentence: list[Ints] = []
        """For each language, where each talk's sentences start."""
        self.word_row: list[Ints] = []
        """For each language, the row of each word."""
        row_sizes = []
        for number, language in enumerate(self.languages):
            sides = [(talk, sides_of(talk)[number]) for talk in talks]
            words = ContentWords([s for talk, side in sides for s in talk.on(side).sentences], get_language(language))
            held = np.array([len(link.on(side)) for talk, side in sides for link in talk.links], dtype=np.intp)
            row_sizes.append(np.diff(words.first[starts_of(held)]))
            self.sides.append(words)
            self.first_sentence.append(starts_of(np.array([len(talk.on(side).sentences) for talk, side in sides])))
            self.word_row.append(np.repeat(np.arange(len(held)), row_sizes[-1]))
        parts = np.maximum(np.ceil(np.maximum(*row_sizes) / _LONGEST).astype(np.intp), 1)
        self.piece_row, part = expand(np.zeros_like(parts), parts)
        self.piece_first: list[Ints] = [
            np.append(
                starts_of(sizes)[self.piece_row] + sizes[self.piece_row] * part // parts[self.piece_row], len(words)
            )
            for sizes, words in zip(row_sizes, self.sides, strict=True)
        ]
        """For each language, where each piece's words start, and where the last one's stop."""
        self.first_speaks = np.array([sides_of(talk)[0] is Side.SOURCE for talk in talks])
        """For each talk, whether the first language is the source's."""

    def grid(self, pieces: Ints) -> WordGrid:
        """The grid of some pieces."""
        first, second = (
            GridAxis.of_ranges(words, starts[pieces], starts[pieces + 1])
            for words, starts in zip(self.sides, self.piece_first, strict=True)
        )
        return WordGrid(first, second)

    def blocks(self) -> Iterator[RowBlock]:
        """All pieces, a grid at a time. A grid with no pairs is left out."""
        pair_counts = np.diff(self.piece_first[0]) * np.diff(self.piece_first[1])
        for pieces in blocks(pair_counts):
            if pair_counts[pieces].any():
                yield RowBlock(self.grid(np.arange(pieces.start, pieces.stop)), pieces)
