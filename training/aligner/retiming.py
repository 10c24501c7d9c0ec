"""Real talks whose times are made harder, each with its reference changed to match."""

from collections.abc import Callable
from random import Random

import numpy as np

from hubalign.model import AlignedBitext, Sentence, Side
from training.aligner.augmentation import with_sentences, without_rows

_PAUSE = 40  # seconds


def retimed(talk: AlignedBitext, side: Side, clock: Callable[[float], float]) -> AlignedBitext:
    """The talk with each time on one side read from another clock."""
    moved = [each.with_times(clock(each.start or 0), clock(each.end or 0)) for each in talk.on(side).sentences]
    return with_sentences(talk, side, moved)


def shifted(talk: AlignedBitext, side: Side, first: int, seconds: float) -> AlignedBitext:
    """The talk with one side's sentences made later, from that one on."""
    later = retimed(talk, side, lambda time: time + seconds).on(side).sentences
    return with_sentences(talk, side, [*talk.on(side).sentences[:first], *later[first:]])


def clocks_apart(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The interpreter's clock is minutes ahead."""
    return shifted(talk, Side.TARGET, 0, random.uniform(120, 900))


def clocks_drift(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The interpreter's clock runs up to a twentieth too fast or too slow."""
    rate = 1 + random.choice((-1, 1)) * random.uniform(0.01, 0.05)
    return retimed(talk, Side.TARGET, lambda time: 60 + time * rate)


def mistyped_time(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One time has lost its decimal point."""
    side, sentence = _somewhere(talk, random)
    sentences = list(talk.on(side).sentences)
    start, end = sentences[sentence].start or 0, sentences[sentence].end or 0
    sentences[sentence] = sentences[sentence].with_times(*random.choice([(1000 * start, end), (start, 1000 * end)]))
    return with_sentences(talk, side, sentences)


def paused_in_a_break(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One recorder ran on through a break, and the other was paused."""
    return shifted(talk, *_somewhere(talk, random), _PAUSE)


def paused_in_speech(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One recorder was paused while the talk went on, so that side lacks both the time and the sentences."""
    side, first = _somewhere(talk, random)
    sentences = talk.on(side).sentences
    paused = sentences[first].start or 0
    lost = [
        row
        for row, link in enumerate(talk.links)
        if link.on(side) and paused <= (sentences[link.on(side).start].start or 0) < paused + _PAUSE
    ]
    if not lost:
        return talk
    first, stop = talk.links[lost[0]].on(side).start, talk.links[lost[-1]].on(side).stop
    seconds = (sentences[stop - 1].end or 0) - (sentences[first].start or 0)
    return shifted(without_rows(talk, lost, side), side, first, -seconds)


def clock_restarts(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One side's clock starts again from 0, as with a second recording."""
    side, first = _somewhere(talk, random)
    return shifted(talk, side, first, -(talk.on(side).sentences[first].start or 0))


def some_times(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """Half of the sentences lose their times."""
    for side in Side:
        sentences = [each if random.random() < 0.5 else Sentence(each.text) for each in talk.on(side).sentences]
        talk = with_sentences(talk, side, sentences)
    return talk


def consecutive(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The two take turns of one to eight rows. The interpreter's pauses no longer echo the speaker's."""
    sides: dict[Side, list[Sentence]] = {side: [] for side in Side}
    first, now = 0, 0.0
    while first < len(talk.links):
        turn = talk.links[first : first + random.randint(1, 8)]
        for side in Side:
            for sentence in talk.on(side).sentences[turn[0].on(side).start : turn[-1].on(side).stop]:
                end = now + ((sentence.end or 0) - (sentence.start or 0)) * random.uniform(0.7, 1.1)
                sides[side].append(sentence.with_times(now, end))
                now = end + random.uniform(0.2, 1.2)
        first += len(turn)
    return with_sentences(with_sentences(talk, Side.SOURCE, sides[Side.SOURCE]), Side.TARGET, sides[Side.TARGET])


def other_cut(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The interpreter's times belong to another cut of the recording, whose scenes differ in length."""
    knots = np.arange(0, (talk.target.sentences[-1].end or 0) + 30, 15)
    moved = np.cumsum([15 * random.lognormvariate(0, 0.7) for _ in knots])
    return retimed(talk, Side.TARGET, lambda time: float(np.interp(time, knots, moved)))


def even_times(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """Made-up times: the interpreter's sentences are spread evenly over the speech."""
    sentences = talk.target.sentences
    step = (talk.source.sentences[-1].end or 0) / len(sentences)
    spread = [sentence.with_times(index * step, (index + 0.9) * step) for index, sentence in enumerate(sentences)]
    return with_sentences(talk, Side.TARGET, spread)


def subtitled(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """One side is timed loosely, and each of its sentences lasts until the next."""
    side = random.choice(list(Side))
    sentences = talk.on(side).sentences
    exact = [*(sentence.start for sentence in sentences), sentences[-1].end]
    edges = sorted((time or 0) + random.gauss(0, 1.2) for time in exact)
    loose = [sentence.with_times(edges[index], edges[index + 1]) for index, sentence in enumerate(sentences)]
    return with_sentences(talk, side, loose)


def _somewhere(talk: AlignedBitext, random: Random) -> tuple[Side, int]:
    """A side, and a sentence in the middle three fifths of it."""
    side = random.choice(list(Side))
    return side, int(random.uniform(0.2, 0.8) * len(talk.on(side).sentences))
