"""Word links as other aligners exchange them: a line for each row, with both sides' tokens and `i-j` pairs."""

from collections.abc import Iterable

import numpy as np

from hubalign.languages import get_language
from hubalign.model import AlignedBitext, Side, Transcript
from hubalign.words.content_words import tokenized, touching
from hubalign.words.links import TextSpan, WordLink


class _Tokens:
    """One side's tokens, without tags and pauses."""

    def __init__(self, transcript: Transcript) -> None:
        text, starts, stops = tokenized(transcript.sentences, get_language(transcript.language))
        spellings = ["".join(word.text.split()).replace("|||", "¦¦¦") for word in text.words]
        kept = np.flatnonzero(np.array(list(map(bool, spellings)), dtype=bool)[text.tokens])
        self.texts = [spellings[token] for token in text.tokens[kept].tolist()]
        self.first = np.searchsorted(kept, text.first)
        self._starts, self._stops = starts[kept], stops[kept]

    def touching(self, span: TextSpan) -> range:
        return touching(self._starts, self._stops, self.first, span)


def write(talk: AlignedBitext, links: Iterable[WordLink]) -> bytes:
    """Lines of `source tokens ||| target tokens ||| 0-0 1-2`. A line cannot hold a link to another row."""
    source, target = (_Tokens(talk.on(side)) for side in Side)
    row_of = [number for number, row in enumerate(talk.links) for _ in row.source]
    pairs: list[set[tuple[int, int]]] = [set() for _ in talk.links]
    for link in links:
        if not link.row_offset:
            theirs = target.touching(link.target)
            pairs[row_of[link.source.sentence]].update((i, j) for i in source.touching(link.source) for j in theirs)
    lines = []
    for row, linked in zip(talk.links, pairs, strict=True):
        source_start, target_start = source.first[row.source.start], target.first[row.target.start]
        fields = (
            source.texts[source_start : source.first[row.source.stop]],
            target.texts[target_start : target.first[row.target.stop]],
            [f"{i - source_start}-{j - target_start}" for i, j in sorted(linked)],
        )
        lines.append(" ||| ".join(map(" ".join, fields)) + "\n")
    return "".join(lines).encode(errors="replace")
