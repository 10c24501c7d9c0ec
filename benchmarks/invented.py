"""Talks of any size, made from the demo's sentences, so that timing needs no outside data."""

from functools import cache
from itertools import cycle, islice

from hubalign.align import align
from hubalign.formats import read_pair
from hubalign.model import AlignedBitext, Sentence, Side, Transcript, chain
from hubalign.services.files.imports import DEMO_FILES
from hubalign.storage.stamps import digest


@cache
def _demo() -> AlignedBitext:
    demo = read_pair(*DEMO_FILES)
    return demo.with_links(align(demo, "length").links)


def talk(rows: int, name: str = "") -> AlignedBitext:
    """The demo, repeated to so many rows. A name makes it another talk than the rest."""
    demo = _demo()
    links, sides = demo.links, list[Transcript]()
    length = max(demo.on(side).sentences[-1].end or 0 for side in Side) + 2
    for side in Side:
        sentences = [
            _later(s, row // len(links) * length)
            for row, link in zip(range(rows), cycle(links))
            for s in demo.sentences(link, side)
        ]
        sentences[0] = sentences[0]._replace(text=name + sentences[0].text)
        if name and side is Side.SOURCE:  # or all would be so alike as to be talks of one speech
            sentences[1::4] = [each._replace(text=f"{digest([name])[:8]} {each.text}") for each in sentences[1::4]]
        sides.append(Transcript(demo.on(side).language, sentences))
    return AlignedBitext(sides[0], sides[1], chain(link.shape for link in islice(cycle(links), rows)))


def _later(sentence: Sentence, seconds: float) -> Sentence:
    return Sentence(sentence.text, round((sentence.start or 0) + seconds, 3), round((sentence.end or 0) + seconds, 3))
