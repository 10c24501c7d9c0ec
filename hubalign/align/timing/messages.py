"""What the user should be told of a talk's times."""

from collections.abc import Sequence

from hubalign.align.timing.analysis import TimePlace, Timing
from hubalign.model import Bitext, Side
from hubalign.text import tags

SWAPPED = (
    "the interpreter seems to say things before the speaker does; unless the two clocks differ, "
    "the sides are swapped, which reverses omissions and additions"
)
NO_TIMES = "the times were not used, because neither side has any"
MISMATCHED = "the times were not used, because they are too few or do not follow the words"
_ROLES = {Side.SOURCE: "speaker", Side.TARGET: "interpreter"}
_MOST_NAMED = 3  # places in one message

_LEAST_LAG, _MOST_LAG, _MOST_OFFSET = 1.2, 8, 30  # seconds
_LEAST_ROW_SPREAD = 0.2  # seconds
_FEWEST_FOR_LEAD, _FEWEST_FOR_SKEW = 8, 40  # sentences on each side


def time_warnings(bitext: Bitext, timing: Timing, times_demanded: bool) -> list[str]:
    """Each fault in the times. That a talk has none at all is said only if the user asked for them to be used."""
    untimed = [side for side in Side if all(each.start is each.end is None for each in bitext.on(side).sentences)]
    if len(untimed) == len(Side):
        return [NO_TIMES] if times_demanded else []
    if untimed:
        return [f"the times were not used, because the {_ROLES[untimed[0]]}'s side has none"]
    warnings = []
    if timing.outliers:
        named = [_outlier(bitext, place) for place in timing.outliers[:_MOST_NAMED]]
        warnings.append(f"ignored as probably mistyped: {_listed(named, len(timing.outliers))}")
    if not timing.used:
        warnings.append(MISMATCHED)
    elif timing.jumps:
        named = [_sentence(bitext, place) for place in timing.jumps[:_MOST_NAMED]]
        where = _listed(named, len(timing.jumps))
        warnings.append(f"a clock jumps or restarts near {where}, so the times were used piece by piece")
    if _seems_swapped(bitext, timing):
        warnings.append(SWAPPED)
    return warnings


def _seems_swapped(bitext: Bitext, timing: Timing) -> bool:
    """Whether the target leads the source, and that is unlikely to come from a clock that is behind.

    A lead of the size of a lag is enough, unless the skew is clearly an interpreter's. A larger one needs the skew
    to be reversed, over enough sentences.
    """
    if timing.target_leads_turns:
        return True
    sentences = min(map(len, timing.sides))
    if timing.delays is None or sentences < _FEWEST_FOR_LEAD:
        return False
    lead = (bitext.offset or 0) - timing.delays.median
    if lead < _LEAST_LAG or timing.delays.row_spread < _LEAST_ROW_SPREAD:
        return False
    if bitext.offset is not None:
        return True
    if lead <= _MOST_LAG:
        return timing.delays.skew < 0.2
    return lead <= _MOST_OFFSET and sentences >= _FEWEST_FOR_SKEW and timing.delays.skew < -0.1


def _outlier(bitext: Bitext, place: TimePlace) -> str:
    sentence = bitext.on(place.side).sentences[place.sentence]
    edge, seconds = ("end", sentence.end) if place.is_end else ("start", sentence.start)
    return f"the time {seconds:.12g} s at the {edge} of {_sentence(bitext, place)}"


def _sentence(bitext: Bitext, place: TimePlace) -> str:
    text = " ".join(tags.plain(bitext.on(place.side).sentences[place.sentence].text).split())
    opening = text if len(text) <= 30 else f"{text[:30]}…"
    return f'the {_ROLES[place.side]}\'s sentence {place.sentence + 1} ("{opening}")'


def _listed(named: Sequence[str], count: int) -> str:
    return ", ".join(named) + (f", and {count - len(named)} more" if count > len(named) else "")
