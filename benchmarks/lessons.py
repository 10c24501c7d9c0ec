"""What the built-in weights learn from: the labelled talks, harder copies of them, and some written text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from random import Random

from benchmarks import data
from benchmarks import hardships as h
from hubalign.align.features.similarity import Encoder
from hubalign.align.talk import TalkProfile
from hubalign.align.training import Lesson
from hubalign.model import AlignedBitext
from hubalign.model.excerpt import Excerpt

TRAINING_ARTICLES = 100  # of the Kyoto parallel text; the rest are for testing
_HARDSHIPS: list[h.Hardship] = [
    *(h.thinned, h.recognised, h.drop_out, h.late_start, h.some_times, h.subtitled),
    *(h.speaker_gap, h.no_dictionary, h.recognised, h.subtitled, h.thinned),
]
# These leave every sentence as it is, so none has to be encoded again.
_SAME_SENTENCES: list[h.Hardship] = [h.thinned, h.no_dictionary, h.drop_out, h.some_times, h.speaker_gap, h.late_start]


def spoken(encoder: Encoder | None = None) -> dict[str, list[Lesson]]:
    """By talk. There are fewer NAIST-SIC talks, so each counts twice."""
    hardships, lessons = cycle(_SAME_SENTENCES if encoder else _HARDSHIPS), {}
    for corpus, copies in (("ciair", 1), ("naist", 2)):
        for name, talk in data.talks(corpus).items():
            random = Random(name)
            harder = [
                next(hardships)(h.recut(talk, random) if k % 2 and not encoder else talk, random)
                for k in range((2 if encoder else 3) * copies)
            ]
            lessons[name] = _lessons([talk], encoder) * copies + _lessons(harder, encoder)
    return lessons


def written(encoder: Encoder | None = None) -> list[Lesson]:
    random, whole = Random(0), data.talks("textberg", "dev")["dev"]
    texts = []
    for size in (45, 60, 85, 105) if encoder else (105,):
        for part in _parts(whole, size):
            back = h.swapped(part, random)
            texts += [
                part,
                back,
                h.thinned(part, random),
                h.thinned(back if encoder else h.recut(back, random), random),
            ]
    articles = [article[:100] for article in data.articles()[:TRAINING_ARTICLES] if len(article) >= 30]
    for number, article in enumerate(articles[: 6 if encoder else 16]):
        text = data.parallel(article, (0.1, 0.05, 0.1, 0.01)[number % 4], number)
        texts.append(h.swapped(text, random) if number % 2 else text)
        texts += [h.no_dictionary(h.thinned(data.parallel(article), random), random)] if encoder else []
    return _lessons(texts, encoder)


def lengths_only(lessons: Sequence[Lesson]) -> list[Lesson]:
    return [replace(lesson, talk=replace(lesson.talk, translations=None)) for lesson in lessons]


@cache
def labse() -> Encoder:
    """Each sentence is encoded once, and its vector kept beside the talks."""
    import shelve

    import numpy as np

    from hubalign.align import sentence_encoder
    from hubalign.align.arrays import Floats

    def encode(texts: Sequence[str]) -> Floats:
        with shelve.open(str(data.folder("labse-vectors"))) as known:
            if new := sorted({text for text in texts if text not in known}):
                known.update(zip(new, sentence_encoder.load()(new), strict=True))
            return np.array([known[text] for text in texts])

    return encode


def _parts(whole: AlignedBitext, size: int) -> Iterator[AlignedBitext]:
    for first in range(0, len(whole.links) - size // 2, size):
        yield Excerpt.around(whole, range(first, first + size)).bitext


def _lessons(texts: Sequence[AlignedBitext], encoder: Encoder | None) -> list[Lesson]:
    return [Lesson.of(TalkProfile.of(text, encoder=encoder), text.links) for text in texts]
