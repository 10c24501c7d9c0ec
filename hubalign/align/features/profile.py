"""One side of a talk as arrays: all that the aligner reads of the text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets, runs
from hubalign.align.features.items import Items
from hubalign.languages.dictionaries.installation import warn_if_missing
from hubalign.languages.dictionaries.meanings import Meaning
from hubalign.languages.words import tokenize
from hubalign.model import Transcript, WordPair
from hubalign.text import tags

_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class SideProfile:
    """One side's sentences and items, as arrays.

    An item is one occurrence of something that can have a partner: a word, a compound, a number or a term.
    """

    length: Floats
    """For each sentence, as a multiple of this side's mean."""
    start: Floats
    end: Floats
    """Seconds, or NaN."""
    first_item: Ints
    """Where each sentence's items start, and where the last one's stop."""
    sentence: Ints
    """For each item, as are the next two."""
    type: Ints
    place: Floats
    """From 0 at the start of its sentence to 1 at the end."""
    meanings: Sequence[Meaning]
    """For each type, as is the next."""
    weight: Floats
    """High for rare words, which say most about where they belong."""

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def edges(self) -> Floats:
        """The length of the text before each sentence, and of the whole."""
        return np.concatenate([[0], np.cumsum(self.length)])

    @cached_property
    def position(self) -> Floats:
        """The length of the text before each item."""
        return self.edges[self.sentence] + self.place * self.length[self.sentence]

    def take(self, sentences: Ints) -> "SideProfile":
        """The profile of some of the sentences, in the given order."""
        sizes = np.diff(self.first_item)[sentences]
        owner, items = runs(self.first_item[sentences], sizes)
        per_sentence = {name: getattr(self, name)[sentences] for name in ("length", "start", "end")}
        first = offsets(owner, len(sentences))
        return replace(
            self, **per_sentence, first_item=first, sentence=owner, type=self.type[items], place=self.place[items]
        )


def profile(transcript: Transcript, other_language: str, glossary: Sequence[WordPair], read_words: bool) -> SideProfile:
    """The profile of a transcript. Without `read_words` it has lengths and times, and no items."""
    if read_words:
        warn_if_missing(transcript.language, other_language)
    texts = [unicodedata.normalize("NFKC", tags.plain(sentence.text)) for sentence in transcript.sentences]
    text = tokenize(texts if read_words else [""] * len(texts), transcript.language)
    items = Items(text, transcript.language, other_language if read_words else "", glossary)
    lengths = np.array([len(_NOT_LETTERS.sub("", each)) + 1 for each in texts])
    owner = text.sentence[items.token]
    share = np.bincount(items.type, minlength=len(items.meanings)) / max(len(items.type), 1)
    start, end = np.array([(each.start, each.end) for each in transcript.sentences], dtype=float).T
    return SideProfile(
        length=lengths / lengths.mean(),
        start=start,
        end=end,
        first_item=offsets(owner, len(texts)),
        sentence=ints(owner),
        type=items.type,
        place=(items.token - text.first[owner] + 0.5) / np.diff(text.first)[owner],
        meanings=items.meanings,
        weight=np.array(items.importance) / (1 + 100 * share),
    )
