"""Edits to the sentences themselves. Like row edits, each returns a change for the caller to apply."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate

from hubalign.model import origins, span
from hubalign.model.change import Change, Splice
from hubalign.model.edits.row_edits import NothingToDo, row_of
from hubalign.model.errors import HubalignError
from hubalign.model.link import Side, chain
from hubalign.model.sentence import Origin, Sentence, Unit
from hubalign.model.sentence_ids import new_id
from hubalign.model.transcript import AlignedBitext


def rewrite(bitext: AlignedBitext, sentences: Mapping[tuple[Side, int], Sentence]) -> Change:
    """Give sentences other text, times or spans. Their rows stay as they are.

    Reword a sentence with `Sentence.with_text`, so that its spans follow.
    """
    splices = []
    for (side, index), new in sorted(sentences.items()):
        old = bitext.on(side).sentences[index]
        if new != old:
            reworded = (new.text, new.start, new.end) != (old.text, old.start, old.end)
            splices.append(Splice(side, index, (old,), (checked(new) if reworded else new,)))
    if not splices:
        raise NothingToDo("Nothing changed.")
    return Change(row_of(bitext.links, splices[0].side, splices[0].at), (), (), tuple(splices))


def cut(bitext: AlignedBitext, side: Side, index: int, offset: int) -> Change:
    """Cut a sentence in two. Both parts stay in the row."""
    transcript = bitext.on(side)
    whole, taken = transcript.sentences[index], {sentence.id for sentence in transcript.sentences}
    return spliced(bitext, Splice(side, index, (whole,), halves(transcript.units, whole, offset, taken)))


def halves(
    units: Sequence[Unit], whole: Sentence, offset: int, taken: Container[str] = ()
) -> tuple[Sentence, Sentence]:
    """The two parts of a sentence. The first keeps the id, and the second gets one that is not `taken`."""
    head, tail = whole.text[:offset].rstrip(), whole.text[offset:].lstrip()
    if not (head.strip() and tail.strip()):
        raise NothingToDo("Put the cursor inside the text to cut it there.")
    before, after = origins.divided(units, whole, offset)
    end = start = None
    estimated = True
    if before and after:
        end = origins.time_at(units[before.last_unit], before.stop)
        start = origins.time_at(units[after.first_unit], after.start)
        estimated = before.last_unit == after.first_unit
    if whole.start is None or whole.end is None:
        end, start, estimated = None, None, False
    elif end is None or start is None or not (whole.start <= min(end, start) and max(end, start) <= whole.end):
        end = start = round(whole.start + (whole.end - whole.start) * len(head) / (len(head) + len(tail)), 3)
        estimated = True
    tail_id = new_id(f"{whole.id} {head}\n{tail}", taken)
    stretches = range(len(head)), range(len(whole.text) - len(tail), len(whole.text))
    head_spans, tail_spans = span.cut(whole.spans, *stretches, tail_id)
    return (
        whole._replace(text=head, end=end, end_estimated=estimated, origin=before, spans=head_spans),
        whole._replace(text=tail, start=start, start_estimated=estimated, origin=after, spans=tail_spans, id=tail_id),
    )


def cut_at(
    sentence: Sentence,
    cuts: Sequence[int],
    units: Sequence[Unit],
    positions: origins.Positions,
    taken: Container[str] = (),
) -> Iterator[Sentence]:
    """The sentence in pieces, cut at those of the sorted positions that lie inside it."""
    held = positions.span(sentence.origin) if sentence.origin else range(0)

    def position(offset: int) -> int:
        _, tail = origins.divided(units, sentence, offset)
        return positions.span(tail).start if tail else held.stop

    for wanted in cuts[bisect_left(cuts, held.start + 1) : bisect_left(cuts, held.stop)]:
        offset = bisect_left(range(len(sentence.text)), wanted, key=position)
        if sentence.text[:offset].strip() and sentence.text[offset:].strip():
            head, sentence = halves(units, sentence, offset, taken)
            yield head
    yield sentence


def spread_spans(old: Sequence[Sentence], texts: Sequence[str]) -> list[tuple[span.Span, ...]]:
    """The spans of some sentences, on the same words of the texts that take their place."""
    if not (old and texts):
        return [() for _ in texts]
    whole = joined(old, " ").with_text(" ".join(texts))
    spread, rest, length = [], whole.spans, len(whole.text)
    for number, text in enumerate(texts[:-1]):
        own, rest = span.cut(
            rest, range(len(text)), range(len(text) + 1, length), new_id(f"{whole.id} {number} {text}")
        )
        spread.append(own)
        length -= len(text) + 1
    return [*spread, rest]


def join(bitext: AlignedBitext, side: Side, sentences: range, separator: str) -> Change:
    """Make one sentence of several. It stands in the first one's row."""
    parts = tuple(bitext.on(side).sentences[sentences.start : sentences.stop])
    if len(parts) < 2:
        raise NothingToDo("There is no sentence below to join.")
    return spliced(bitext, Splice(side, sentences.start, parts, (joined(parts, separator),)))


def joined(parts: Sequence[Sentence], separator: str) -> Sentence:
    """The sentences as one, with the first one's id. Each span stays on its own words."""
    text = separator.join(part.text for part in parts)
    offsets = accumulate((len(part.text) + len(separator) for part in parts[:-1]), initial=0)
    known = [part.origin for part in parts if part.origin]
    origin = Origin(known[0].first_unit, known[0].start, known[-1].last_unit, known[-1].stop) if known else None
    starts = [(part.start, part.start_estimated) for part in parts if part.start is not None]
    ends = [(part.end, part.end_estimated) for part in parts if part.end is not None]
    start, start_estimated = min(starts + ends) if starts else (None, False)
    end, end_estimated = max(starts + ends) if ends else (None, False)
    return parts[0]._replace(
        text=text,
        start=start,
        end=end,
        start_estimated=start_estimated,
        end_estimated=end_estimated,
        origin=origin,
        spans=span.join(zip(offsets, (part.spans for part in parts), strict=True), text),
    )


def insert(bitext: AlignedBitext, side: Side, row: int, line: int, sentence: Sentence) -> Change:
    """Type a sentence that the transcript lacks into a row, with `line` sentences above it there."""
    held, sentences = bitext.links[row].on(side), bitext.on(side).sentences
    at = held.start + min(line, len(held))
    id_ = new_id(f"after {sentences[at - 1].id if at else ''} {sentence.text}", {each.id for each in sentences})
    return spliced(bitext, Splice(side, at, (), (checked(sentence)._replace(id=id_),)), row)


def delete(bitext: AlignedBitext, side: Side, sentences: range) -> Change:
    """Take sentences out of the transcript."""
    gone = tuple(bitext.on(side).sentences[sentences.start : sentences.stop])
    if len(gone) == len(bitext.source.sentences) + len(bitext.target.sentences):
        raise NothingToDo("A talk needs at least one sentence.")
    return spliced(bitext, Splice(side, sentences.start, gone, ()))


def checked(sentence: Sentence) -> Sentence:
    """The sentence, unless it is empty or ends before it starts."""
    if not sentence.text.strip():
        raise HubalignError("A sentence cannot be empty. To be rid of it, delete it.")
    if sentence.start is not None and sentence.end is not None and sentence.end < sentence.start:
        raise HubalignError("A sentence cannot end before it starts.")
    return sentence


def spliced(bitext: AlignedBitext, splice: Splice, row: int | None = None) -> Change:
    """The rows that held the old sentences lose them, and the first of those rows, or `row`, gets the new."""
    links, side, gone = bitext.links, splice.side, range(splice.at, splice.at + len(splice.before))
    first, last = (row, row) if row is not None else (row_of(links, side, gone[0]), row_of(links, side, gone[-1]))
    before = tuple(links[first : last + 1])
    shapes = [list(link.shape) for link in before]
    for shape, link in zip(shapes, before, strict=True):
        shape[side] -= sum(sentence in gone for sentence in link.on(side))
    shapes[0][side] += len(splice.after)
    kept = (link for link, shape in zip(before, shapes, strict=True) if any(shape))
    after = tuple(
        new if old.on(side) or old is before[0] else new.judged_like(old)
        for old, new in zip(kept, chain(shapes, *before[0].above), strict=True)
    )
    return Change(first, before, after, (splice,))
