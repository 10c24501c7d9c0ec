"""Putting a corrected file in the place of one side's transcript, while keeping the work that was done on it.

The old file's letters are matched with the new file's. A sentence whose letters are all still there stays as it is,
with any correction made to it here. The others are worded by the new file, and stay in their rows.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hubalign.model import origins
from hubalign.model.change import Change, NewUnits, Splice
from hubalign.model.edits import sentence_edits
from hubalign.model.link import Link, Side, chain
from hubalign.model.origins import Positions, without_spaces
from hubalign.model.sentence import Origin, Sentence, Unit
from hubalign.model.sentence_ids import new_id
from hubalign.model.span import Span, SpanKind
from hubalign.model.transcript import AlignedBitext, Transcript


class CarryOver(NamedTuple):
    """The change that replaces a transcript, and what the user should be told of it."""

    change: Change
    reworded: int
    """Sentences that the file words differently, adds or leaves out."""
    retimed: int
    unconfirmed: list[int]
    """Rows whose text changed and which are no longer confirmed, numbered as they are afterwards."""
    lost: list[tuple[Span, str]]
    """Labels, notes and word links whose words are gone, each with those words."""
    overwritten: list[str]
    """Sentences that had been corrected here, and that the file has changed in another way."""
    kept: list[str]
    """Such sentences that have kept their wording instead."""


class LetterMap:
    """Where each position of one transcript's units stands in another's."""

    def __init__(self, old: Sequence[Unit], new: Sequence[Unit]) -> None:
        from rapidfuzz.distance import Levenshtein

        self.old, self.new = Positions(old), Positions(new)
        # The hint makes the time grow with the number of differences, not with the square of the length.
        blocks = Levenshtein.opcodes(origins.letters(old), origins.letters(new), score_hint=64)
        self._same = [(block.src_start, block.src_end, block.dest_start) for block in blocks if block.tag == "equal"]
        self._old_starts = [start for start, _, _ in self._same]

    def intact(self, span: range) -> range | None:
        """Where the stretch stands now, if none of it has changed."""
        runs = list(self.runs(span))
        return runs[0] if len(runs) == 1 and len(runs[0]) == len(span) else None

    def runs(self, span: range) -> Iterator[range]:
        """Where the unchanged parts of the stretch stand now."""
        first = max(bisect_right(self._old_starts, span.start) - 1, 0)
        for start, stop, new_start in self._same[first : bisect_left(self._old_starts, span.stop)]:
            if held := range(max(start, span.start), min(stop, span.stop)):
                yield range(held.start - start + new_start, held.stop - start + new_start)

    def reach(self, span: range) -> range | None:
        """From the first letter of the stretch that is still there to the last."""
        runs = list(self.runs(span))
        return range(runs[0].start, runs[-1].stop) if runs else None


def on_units(side: Transcript, units: Sequence[Unit]) -> Transcript:
    """The same sentences, with their origins in a corrected file's units. One that the file lacks has none."""
    letters = LetterMap(side.units, units)
    return replace(side, sentences=[_moved(sentence, letters) for sentence in side.sentences], units=units)


def _moved(sentence: Sentence, letters: LetterMap) -> Sentence:
    reach = sentence.origin and letters.reach(letters.old.span(sentence.origin))
    return sentence._replace(origin=letters.new.origin(reach) if reach else None)


def overwritten(side: Transcript, after: Sequence[Sentence]) -> list[str]:
    """The sentences of a side that had been corrected here, and whose wording is not among those that follow."""
    texts = {sentence.text for sentence in after}
    return [
        each.text
        for each in side.sentences
        if each.text not in texts
        and each.origin
        and origins.wording_at(side.units, each.origin) != without_spaces(each.text)
    ]


def carry_over(
    bitext: AlignedBitext, side: Side, file: Transcript, overrules: Container[str] | None = None
) -> CarryOver | None:
    """Replace one side by `file`. Gives None if that is what the side was read from already.

    With `overrules`, a sentence that has been corrected here keeps its wording unless it is one of those.
    """
    own, file = bitext.on(side), origins.anchored(file)
    if list(own.units) == list(file.units):
        return None
    letters = LetterMap(own.units, file.units)
    groups = _groups(own, file, letters)
    taken = {sentence.id for sentence in own.sentences}
    results = [_result(group, own, file.units, letters, taken) for group in groups]
    kept: list[str] = []
    for number, group in enumerate(groups):
        old = [own.sentences[index] for index in group.old]
        corrected = overwritten(replace(own, sentences=old), results[number])
        if overrules is not None and any(text not in overrules for text in corrected):
            results[number] = [_moved(sentence, letters) for sentence in old]
            kept += corrected
    links, unconfirmed = _rows(bitext, side, groups, results)
    sentences = tuple(sentence for result in results for sentence in result)
    splice, units = Splice(side, 0, tuple(own.sentences), sentences), NewUnits(side, own.units, file.units)
    reworded = retimed = 0
    lost: list[tuple[Span, str]] = []
    for group, result in zip(groups, results, strict=True):
        old = [own.sentences[index] for index in group.old]
        if _texts(old) == _texts(result):
            retimed += sum((a.start, a.end) != (b.start, b.end) for a, b in zip(old, result, strict=True))
            continue
        reworded += max(len(old), len(result))
        lost += _lost(old, result)
    change = Change(0, tuple(bitext.links), tuple(links), (splice,), units)
    return CarryOver(change, reworded, retimed, unconfirmed, lost, overwritten(own, sentences), kept)


class _Group(NamedTuple):
    """Sentences of the talk, by index, and the pieces of the file that stand for the same words."""

    old: list[int]
    new: list[Sentence]
    intact: range | None = None
    """Where the one old sentence stands in the file, if the file has not changed it."""


def _groups(own: Transcript, file: Transcript, letters: LetterMap) -> list[_Group]:
    spans = [sentence.origin and letters.old.span(sentence.origin) for sentence in own.sentences]
    reaches = {index: reach for index, span in enumerate(spans) if span and (reach := letters.reach(span))}
    placed = list(reaches)
    starts, stops = [reach.start for reach in reaches.values()], [reach.stop for reach in reaches.values()]
    # A cut that was made here stands, if the letters on both sides of it are unchanged.
    edges = {edge for span in spans if span for edge in (span.start, span.stop)}
    cuts = sorted(pair[1] for edge in edges if (pair := letters.intact(range(edge - 1, edge + 1))))
    unchanged = list(letters.runs(range(letters.old.total)))
    groups: list[_Group] = []
    reached = 0  # the talk's sentences before this one are in a group

    def pass_over(stop: int) -> None:
        """Sentences with no piece were typed here, or are gone from the file."""
        nonlocal reached
        groups.extend(_Group([index], []) for index in range(reached, stop))
        reached = max(reached, stop)

    for sentence in file.sentences:
        for piece in sentence_edits.cut_at(sentence, cuts, file.units, letters.new):
            span = letters.new.span(piece.origin) if piece.origin else range(0)
            shared = placed[bisect_right(stops, span.start) : bisect_left(starts, span.stop)]
            if not shared:
                if span and not _was_there(span, unchanged):  # otherwise it has been deleted here
                    groups.append(_Group([], [piece]))
                continue
            if shared[0] >= reached:
                pass_over(shared[0])
                groups.append(_Group([], []))
            groups[-1].old.extend(range(reached, shared[-1] + 1))
            groups[-1].new.append(piece)
            reached = shared[-1] + 1
    pass_over(len(own.sentences))
    return [_marked(group, spans, letters) for group in _paired(groups, own)]


def _was_there(span: range, unchanged: Sequence[range]) -> bool:
    """Whether the old file had it just so."""
    at = bisect_right(unchanged, span.start, key=lambda run: run.start) - 1
    return at >= 0 and _inside(span, unchanged[at])


def _paired(groups: Sequence[_Group], own: Transcript) -> list[_Group]:
    """A sentence that was typed here and is now in the file too is one sentence."""
    from rapidfuzz.fuzz import ratio

    paired: list[_Group] = []
    waiting: list[_Group] = []  # the file's new sentences since the last one that both have
    for group in groups:
        if group.old and not group.new:
            text = own.sentences[group.old[0]].text
            alike = next((each for each in waiting if ratio(each.new[0].text, text) >= 80), None)
            if alike:
                alike.old.extend(group.old)
                del waiting[: waiting.index(alike) + 1]
                continue
            waiting.clear()
        else:
            waiting = [] if group.old else [*waiting, group]
        paired.append(group)
    return paired


def _marked(group: _Group, spans: Sequence[range | None], letters: LetterMap) -> _Group:
    span = spans[group.old[0]] if len(group.old) == 1 else None
    intact = letters.intact(span) if span else None
    if intact and all(piece.origin and _inside(letters.new.span(piece.origin), intact) for piece in group.new):
        return group._replace(intact=intact)
    return group


def _inside(part: range, whole: range) -> bool:
    return whole.start <= part.start and part.stop <= whole.stop


def _result(
    group: _Group, own: Transcript, units: Sequence[Unit], letters: LetterMap, taken: set[str]
) -> list[Sentence]:
    old = [own.sentences[index] for index in group.old]
    if group.intact:
        return [_kept(old[0], own.units, units, letters.new.origin(group.intact))]
    if not group.new:
        return [sentence for sentence in old if not sentence.origin]
    spans = sentence_edits.spread_spans(old, [piece.text for piece in group.new])
    result = []
    for number, piece in enumerate(group.new):
        id_ = old[number].id if number < len(old) else new_id(f"file {piece.text}", taken)
        taken.add(id_)
        result.append(piece._replace(id=id_, spans=spans[number] if old else piece.spans))
    return result


def _kept(sentence: Sentence, old_units: Sequence[Unit], units: Sequence[Unit], origin: Origin) -> Sentence:
    """The sentence with whatever the file has changed beside its letters: times, speaker or spacing."""
    assert sentence.origin is not None
    was, now = origins.sentence_at(old_units, sentence.origin), origins.sentence_at(units, origin)
    kept = sentence._replace(origin=origin)
    if now.start != was.start:
        kept = kept._replace(start=now.start, start_estimated=now.start_estimated)
    if now.end != was.end:
        kept = kept._replace(end=now.end, end_estimated=now.end_estimated)
    if kept.start is not None and kept.end is not None and kept.end < kept.start:
        kept = now._replace(text=kept.text, spans=kept.spans, id=kept.id)
    if now.speaker != was.speaker:
        kept = kept._replace(speaker=now.speaker)
    respaced = now.text != was.text and sentence.text == was.text and origin.first_unit == origin.last_unit
    return kept.with_text(now.text) if respaced else kept


def _rows(
    bitext: AlignedBitext, side: Side, groups: Sequence[_Group], results: Sequence[Sequence[Sentence]]
) -> tuple[list[Link], list[int]]:
    """The rows afterwards, and those among them that have lost their confirmation."""
    links, sentences = list(bitext.links), bitext.on(side).sentences
    row_of = [row for row, link in enumerate(links) for _ in link.on(side)]
    counts, changed = Counter[int](), set[int]()
    new_rows: dict[int, list[int]] = defaultdict(list)  # the sizes of the rows to put below each row
    last = -1  # the talk's last sentence so far
    for group, result in zip(groups, results, strict=True):
        if not group.old:
            row = row_of[last] if last >= 0 else -1
            if row >= 0 and last + 1 in links[row].on(side):
                counts[row] += len(result)
                changed.add(row)
            else:
                new_rows[row].append(len(result))
            continue
        last, rows = group.old[-1], [row_of[index] for index in group.old]
        counts.update(rows if len(result) == len(rows) else [rows[0]] * len(result))
        if _texts([sentences[index] for index in group.old]) != _texts(result):
            changed.update(rows)
    shapes, origin_rows = [], list[int | None]()
    for row in range(-1, len(links)):
        sizes = [(counts[row], len(links[row].on(side.other)), row)] if row >= 0 else []
        for size, other, came_from in (*sizes, *((size, 0, None) for size in new_rows.get(row, ()))):
            if size or other:
                shapes.append((other, size) if side else (size, other))
                origin_rows.append(came_from)
    laid = list(zip(chain(shapes), origin_rows, strict=True))
    after = [link if row is None or row in changed else link.judged_like(links[row]) for link, row in laid]
    return after, [
        at for at, (_, row) in enumerate(laid) if row is not None and row in changed and links[row].confirmed
    ]


def _lost(old: Sequence[Sentence], result: Sequence[Sentence]) -> Iterator[tuple[Span, str]]:
    left = Counter((span.kind, span.value) for sentence in result for span in sentence.spans)
    for sentence in old:
        for span in sentence.spans:
            left[span.kind, span.value] -= 1
            if left[span.kind, span.value] < 0 and span.kind is not SpanKind.REJECTED_LINK:
                yield span, sentence.text[span.start : span.stop]


def _texts(sentences: Sequence[Sentence]) -> list[str]:
    return [sentence.text for sentence in sentences]
