"""Edits to the sentences themselves. Like row edits, each returns a change for the caller to apply."""

from collections.abc import Mapping, Sequence

from hubalign.model import origins
from hubalign.model.edits import Change, NothingToDo, Splice, row_of
from hubalign.model.errors import HubalignError
from hubalign.model.link import Side, chain
from hubalign.model.transcript import Bitext, Origin, Sentence, Unit


def rewrite(bitext: Bitext, sentences: Mapping[tuple[Side, int], Sentence]) -> Change:
    """Give sentences other text, times, labels or notes. Their rows stay as they are."""
    splices = tuple(
        Splice(side, index, (old,), (checked(new) if new[:3] != old[:3] else new,))
        for (side, index), new in sorted(sentences.items())
        if new != (old := bitext.on(side).sentences[index])
    )
    if not splices:
        raise NothingToDo("Nothing changed.")
    return Change(row_of(bitext.links or (), splices[0].side, splices[0].at), (), (), splices)


def cut(bitext: Bitext, side: Side, index: int, offset: int) -> Change:
    """Both parts stay in the row."""
    whole = bitext.on(side).sentences[index]
    return _spliced(bitext, Splice(side, index, (whole,), halves(bitext.on(side).units, whole, offset)))


def halves(units: Sequence[Unit], whole: Sentence, offset: int) -> tuple[Sentence, Sentence]:
    """Both keep the labels. The note stays with the first."""
    head, tail = whole.text[:offset].rstrip(), whole.text[offset:].lstrip()
    if not (head.strip() and tail.strip()):
        raise NothingToDo("Put the cursor inside the text to cut it there.")
    before, after = origins.divided(units, whole, offset)
    end = start = None
    if before and after:
        end = origins.time_at(units[before.last_unit], before.stop)
        start = origins.time_at(units[after.first_unit], after.start)
    if whole.start is None or whole.end is None:
        end = start = None
    elif end is None or start is None or not (whole.start <= min(end, start) and max(end, start) <= whole.end):
        end = start = round(whole.start + (whole.end - whole.start) * len(head) / (len(head) + len(tail)), 3)
    return (
        whole._replace(text=head, end=end, origin=before),
        whole._replace(text=tail, start=start, origin=after, note=""),
    )


def join(bitext: Bitext, side: Side, sentences: range) -> Change:
    """The joined sentence stands in the first one's row."""
    parts = tuple(bitext.on(side).sentences[sentences.start : sentences.stop])
    if len(parts) < 2:
        raise NothingToDo("There is no sentence below to join.")
    known = [part.origin for part in parts if part.origin]
    times = [time for part in parts for time in (part.start, part.end) if time is not None]
    whole = parts[0]._replace(
        text=("" if bitext.on(side).language == "ja" else " ").join(part.text for part in parts),
        start=min(times) if any(part.start is not None for part in parts) else None,
        end=max(times) if any(part.end is not None for part in parts) else None,
        origin=Origin(*known[0][:2], *known[-1][2:]) if known else None,
        labels=tuple(dict.fromkeys(label for part in parts for label in part.labels)),
        note="\n".join(part.note for part in parts if part.note),
    )
    return _spliced(bitext, Splice(side, sentences.start, parts, (whole,)))


def insert(bitext: Bitext, side: Side, row: int, line: int, sentence: Sentence) -> Change:
    """Type a sentence that the transcript lacks into a row, with `line` sentences above it there."""
    held = (bitext.links or ())[row].on(side)
    return _spliced(bitext, Splice(side, held.start + min(line, len(held)), (), (checked(sentence),)), row)


def delete(bitext: Bitext, side: Side, sentences: range) -> Change:
    gone = tuple(bitext.on(side).sentences[sentences.start : sentences.stop])
    if len(gone) == len(bitext.source.sentences) + len(bitext.target.sentences):
        raise NothingToDo("A talk needs at least one sentence.")
    return _spliced(bitext, Splice(side, sentences.start, gone, ()))


def checked(sentence: Sentence) -> Sentence:
    if not sentence.text.strip():
        raise HubalignError("A sentence cannot be empty. To be rid of it, delete it.")
    if sentence.start is not None and sentence.end is not None and sentence.end < sentence.start:
        raise HubalignError("A sentence cannot end before it starts.")
    return sentence


def _spliced(bitext: Bitext, splice: Splice, row: int | None = None) -> Change:
    """The rows that held the old sentences lose them, and the first of those rows gets the new."""
    links, side, gone = bitext.links or (), splice.side, range(splice.at, splice.at + len(splice.before))
    first, last = (row, row) if row is not None else (row_of(links, side, gone[0]), row_of(links, side, gone[-1]))
    before = tuple(links[first : last + 1])
    shapes = [list(link.shape) for link in before]
    for shape, link in zip(shapes, before, strict=True):
        shape[side] -= sum(sentence in gone for sentence in link.on(side))
    shapes[0][side] += len(splice.after)
    kept = (link for link, shape in zip(before, shapes, strict=True) if any(shape))
    after = tuple(
        new if old.on(side) or old is before[0] else new._replace(confirmed=old.confirmed, confidence=old.confidence)
        for old, new in zip(kept, chain(shapes, *before[0].above), strict=True)
    )
    return Change(first, before, after, (splice,))
