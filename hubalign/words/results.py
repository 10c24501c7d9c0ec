"""From pairs and runs of words to links and stretches in the talks' own sentences."""

from collections.abc import Iterator

import numpy as np

from hubalign.network import Floats
from hubalign.words.arrays import Ints, sums
from hubalign.words.content_words import ContentWords
from hubalign.words.free_words import ScoredPairs
from hubalign.words.links import RELIABLE, TextSpan, UnansweredStretch, WordLink
from hubalign.words.parallel_words import ParallelWords, sides_of

_DIGITS = 3


def word_links(text: ParallelWords, pairs: ScoredPairs) -> Iterator[tuple[int, WordLink]]:
    """Each link with its talk's number. Adjoining words with the same partners, about as likely, become a phrase."""
    ends = np.array([[pairs.first, pairs.first + 1], [pairs.second, pairs.second + 1]])
    probability = pairs.probability
    for side in (1, 0):
        ends, probability = _merged(text.sides[side], side, ends, probability)
    rows = [text.word_row[side][ends[side, 0]] for side in (0, 1)]
    spans = [_spans(text, side, ends[side, 0], ends[side, 1]) for side in (0, 1)]
    first_speaks = text.first_speaks.tolist()
    for talk, first, second, likelihood, offset in zip(
        text.row_talk[rows[0]].tolist(), *spans, _rounded(probability), (rows[1] - rows[0]).tolist(), strict=True
    ):
        if first_speaks[talk]:
            yield talk, WordLink(first, second, likelihood, offset)
        else:
            yield talk, WordLink(second, first, likelihood, -offset)


def stretches(
    text: ParallelWords, side: int, start: Ints, stop: Ints, probability: Floats
) -> Iterator[tuple[int, UnansweredStretch]]:
    """Runs of one language's words as stretches, each with its talk's number."""
    talks = text.row_talk[text.word_row[side][start]].tolist()
    for talk, span, likelihood in zip(talks, _spans(text, side, start, stop), _rounded(probability), strict=True):
        yield talk, UnansweredStretch(sides_of(text.talks[talk])[side], span, likelihood)


def _merged(words: ContentWords, side: int, ends: Ints, probability: Floats) -> tuple[Ints, Floats]:
    """`ends` holds, for each language, where each link's words start and where they stop."""
    reliable = probability >= RELIABLE
    order = np.lexsort((ends[side, 0], reliable, *ends[1 - side]))
    ends, probability, reliable = ends[:, :, order], probability[order], reliable[order]
    (start, stop), partners = ends[side], ends[1 - side]
    continues = np.zeros(len(start) + 1, dtype=bool)
    continues[1:-1] = (start[1:] == stop[:-1]) & (words.gap[start[1:]] == 0) & (reliable[1:] == reliable[:-1])
    continues[1:-1] &= (partners[:, 1:] == partners[:, :-1]).all(axis=0)
    merged, phrase = ends[:, :, ~continues[:-1]], np.cumsum(~continues[:-1]) - 1
    merged[side, 1] = stop[~continues[1:]]
    return merged, sums(phrase, probability) / np.bincount(phrase)


def _spans(text: ParallelWords, side: int, start: Ints, stop: Ints) -> list[TextSpan]:
    words = text.sides[side]
    sentence = words.sentence[start] - text.first_sentence[side][text.row_talk[text.word_row[side][start]]]
    return list(map(TextSpan, sentence.tolist(), words.start[start].tolist(), words.stop[stop - 1].tolist()))


def _rounded(probability: Floats) -> list[float]:
    """Only a person's link is certain."""
    rounded: list[float] = np.minimum(probability.astype(float).round(_DIGITS), 1 - 10**-_DIGITS).tolist()
    return rounded
