"""What the built-in weights learn from: the labelled talks, harder copies of them, and some written text."""

import shelve
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from random import Random

import numpy as np

from hubalign.align import sentence_encoder
from hubalign.align.arrays import Floats
from hubalign.align.examples import LabelledTalk
from hubalign.align.features.similarity import Encoder
from hubalign.model import AlignedBitext
from hubalign.model.excerpt import Excerpt
from training import datasets
from training.aligner import augmentation, retiming

TRAINING_ARTICLES = 100  # of the Kyoto parallel text; the rest are for testing
_AUGMENTATIONS: list[augmentation.Augmentation] = [
    augmentation.thinned,
    augmentation.recognised,
    augmentation.drop_out,
    augmentation.late_start,
    retiming.some_times,
    retiming.subtitled,
    augmentation.speaker_gap,
    augmentation.no_dictionary,
    augmentation.recognised,
    retiming.subtitled,
    augmentation.thinned,
]
# These leave every sentence's text as it is, so none has to be encoded again.
_SAME_SENTENCES: list[augmentation.Augmentation] = [
    augmentation.thinned,
    augmentation.no_dictionary,
    augmentation.drop_out,
    retiming.some_times,
    augmentation.speaker_gap,
    augmentation.late_start,
]


def spoken(encoder: Encoder | None = None) -> dict[str, list[LabelledTalk]]:
    """Each talk with its harder copies, by name. There are fewer NAIST-SIC talks, so each counts twice."""
    augmentations = cycle(_SAME_SENTENCES if encoder else _AUGMENTATIONS)
    harder_copies = 2 if encoder else 3
    labelled = {}
    for corpus, repeats in (("ciair", 1), ("naist", 2)):
        for name, talk in datasets.talks(corpus).items():
            random, harder = Random(name), []
            for number in range(harder_copies * repeats):
                start = augmentation.recut(talk, random) if number % 2 and not encoder else talk
                harder.append(next(augmentations)(start, random))
            labelled[name] = _labelled([talk], encoder) * repeats + _labelled(harder, encoder)
    return labelled


def written(encoder: Encoder | None = None) -> list[LabelledTalk]:
    """Stretches of Text+Berg's development document and some Kyoto articles, in both directions."""
    random, whole = Random(0), datasets.talks("textberg", "dev")["dev"]
    texts = []
    for size in (45, 60, 85, 105) if encoder else (105,):
        for part in _parts(whole, size):
            back = augmentation.swapped(part, random)
            texts += [part, back, augmentation.thinned(part, random)]
            texts.append(augmentation.thinned(back if encoder else augmentation.recut(back, random), random))
    articles = [article[:100] for article in datasets.articles()[:TRAINING_ARTICLES] if len(article) >= 30]
    for number, article in enumerate(articles[: 6 if encoder else 16]):
        text = datasets.parallel(article, removed=(0.1, 0.05, 0.1, 0.01)[number % 4], seed=number)
        texts.append(augmentation.swapped(text, random) if number % 2 else text)
        if encoder:
            texts.append(augmentation.no_dictionary(augmentation.thinned(datasets.parallel(article), random), random))
    return _labelled(texts, encoder)


def lengths_only(talks: Sequence[LabelledTalk]) -> list[LabelledTalk]:
    """The talks as the `length` method sees them."""
    return [replace(talk, profile=replace(talk.profile, translations=None)) for talk in talks]


@cache
def labse() -> Encoder:
    """LaBSE, with each sentence encoded once and its vector kept beside the data sets."""

    def encode(texts: Sequence[str]) -> Floats:
        with shelve.open(str(datasets.root() / "labse-vectors")) as known:
            if new := sorted({text for text in texts if text not in known}):
                known.update(zip(new, sentence_encoder.load()(new), strict=True))
            return np.array([known[text] for text in texts])

    return encode


def _parts(whole: AlignedBitext, size: int) -> Iterator[AlignedBitext]:
    for first in range(0, len(whole.links) - size // 2, size):
        yield Excerpt.around(whole, range(first, first + size)).bitext


def _labelled(texts: Sequence[AlignedBitext], encoder: Encoder | None) -> list[LabelledTalk]:
    return [LabelledTalk.of(text, encoder=encoder) for text in texts]
