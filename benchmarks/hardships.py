"""Real talks made harder, each with its reference changed to match."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from hubalign.languages.words import words
from hubalign.model import AlignedBitext, Link, Sentence, Side, Transcript, chain
from hubalign.text import tags

Hardship = Callable[[AlignedBitext, Random], AlignedBitext]


def _with(talk: AlignedBitext, side: Side, sentences: Sequence[Sentence]) -> AlignedBitext:
    changed = Transcript(talk.on(side).language, sentences)
    return replace(talk, target=changed) if side else replace(talk, source=changed)


def _links(talk: AlignedBitext) -> Sequence[Link]:
    return talk.links


def _retimed(talk: AlignedBitext, clock: Callable[[float], float]) -> AlignedBitext:
    moved = [s._replace(start=clock(s.start or 0), end=clock(s.end or 0)) for s in talk.target.sentences]
    return _with(talk, Side.TARGET, moved)


def _without(talk: AlignedBitext, rows: Collection[int], side: Side = Side.TARGET) -> AlignedBitext:
    """Take these rows' sentences out of one side."""
    kept, shapes = list[Sentence](), list[tuple[int, int]]()
    for row, link in enumerate(_links(talk)):
        if row in rows:
            shapes += [(0, 1) if side is Side.SOURCE else (1, 0)] * len(link.on(side.other))
        else:
            kept += talk.sentences(link, side)
            shapes.append(link.shape)
    return replace(_with(talk, side, kept), links=chain(shapes))


def clocks_apart(talk: AlignedBitext, random: Random) -> AlignedBitext:
    offset = random.uniform(120, 900)
    return _retimed(talk, lambda time: time + offset)


def clocks_drift(talk: AlignedBitext, random: Random) -> AlignedBitext:
    rate = 1 + random.choice((-1, 1)) * random.uniform(0.01, 0.05)
    return _retimed(talk, lambda time: 60 + time * rate)


def late_start(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    return _without(talk, range(len(_links(talk)) // 3))


def drop_out(talk: AlignedBitext, random: Random) -> AlignedBitext:
    rows = len(_links(talk))
    first = random.randrange(rows * 4 // 5)
    return _without(talk, range(first, first + rows // 5))


def speaker_gap(talk: AlignedBitext, random: Random) -> AlignedBitext:
    rows = len(_links(talk))
    first = random.randrange(-rows // 8, rows)
    return _without(talk, range(first, first + rows // 6), Side.SOURCE)


def some_times(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """Half of the sentences lose their times."""
    for side in Side:
        sentences = talk.on(side).sentences
        talk = _with(talk, side, [s if random.random() < 0.5 else Sentence(s.text) for s in sentences])
    return talk


def recognised(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """As speech recognition leaves it: no tags, capitals or punctuation, and one word in eight wrong or lost."""
    for side in Side:
        language, sentences = talk.on(side).language, talk.on(side).sentences
        spoken = (tags.plain(re.sub(r"\([FXS] ([^()]*)\)", r" \1 ", s.text)) for s in sentences)
        said = [[word.text.lower() for word in words(text, language) if word.text[0].isalnum()] for text in spoken]
        every, glue = [word for sentence in said for word in sentence], "" if language == "ja" else " "
        heard = (
            glue.join(
                word if random.random() > 0.125 else random.choice(("", *random.sample(every, 2))) for word in each
            )
            for each in said
        )
        talk = _with(talk, side, [s._replace(text=text) for s, text in zip(sentences, heard, strict=True)])
    return talk


def consecutive(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The two take turns of one to eight rows. The interpreter's pauses no longer echo the speaker's."""
    sides: tuple[list[Sentence], list[Sentence]] = [], []
    links, first, now = _links(talk), 0, 0.0
    while first < len(links):
        stop = first + random.randint(1, 8)
        for side in Side:
            for sentence in (s for link in links[first:stop] for s in talk.sentences(link, side)):
                end = now + ((sentence.end or 0) - (sentence.start or 0)) * random.uniform(0.7, 1.1)
                sides[side].append(sentence._replace(start=now, end=end))
                now = end + random.uniform(0.2, 1.2)
        first = stop
    return _with(_with(talk, Side.SOURCE, sides[0]), Side.TARGET, sides[1])


def other_cut(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The interpreter's times belong to another cut of the recording, whose scenes differ in length."""
    knots = np.arange(0, (talk.target.sentences[-1].end or 0) + 30, 15)
    moved = np.cumsum([15 * random.lognormvariate(0, 0.7) for _ in knots])
    return _retimed(talk, lambda time: float(np.interp(time, knots, moved)))


def even_times(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """Made-up times: the interpreter's sentences are spread evenly over the speech."""
    step = (talk.source.sentences[-1].end or 0) / len(talk.target.sentences)
    spread = [s._replace(start=k * step, end=(k + 0.9) * step) for k, s in enumerate(talk.target.sentences)]
    return _with(talk, Side.TARGET, spread)


def subtitled(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One side is timed loosely, and each of its sentences lasts until the next."""
    side = random.choice(list(Side))
    sentences = talk.on(side).sentences
    edges = sorted((time or 0) + random.gauss(0, 1.2) for time in (*(s.start for s in sentences), sentences[-1].end))
    return _with(talk, side, [s._replace(start=edges[k], end=edges[k + 1]) for k, s in enumerate(sentences)])


def thinned(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """A few more rows are omitted, and a very few are additions."""
    for side, share in ((Side.TARGET, 0.08), (Side.SOURCE, 0.02)):
        talk = _without(talk, {row for row in range(len(_links(talk))) if random.random() < share}, side)
    return talk


def recut(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """Another transcriber's sentences: some neighbours within a row are joined."""
    sides: tuple[list[Sentence], list[Sentence]] = [], []
    shapes = []
    for link in _links(talk):
        before = [len(side) for side in sides]
        for side in Side:
            for line, sentence in enumerate(talk.sentences(link, side)):
                if line and random.random() < 0.4:
                    last = sides[side].pop()
                    sentence = last._replace(text=f"{last.text} {sentence.text}", end=sentence.end)
                sides[side].append(sentence)
        shapes.append([len(side) - count for side, count in zip(sides, before, strict=True)])
    return replace(_with(_with(talk, Side.SOURCE, sides[0]), Side.TARGET, sides[1]), links=chain(shapes))


def swapped(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    return AlignedBitext(talk.target, talk.source, chain(link.shape[::-1] for link in _links(talk)))


def no_dictionary(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """English passes for a language that the dictionary does not cover."""
    source, target = (
        replace(side, language="und") if side.language == "en" else side for side in (talk.source, talk.target)
    )
    return replace(talk, source=source, target=target)
