"""An edit to the speaker's sentences, in a form that any talk of the speech can take over."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hubalign.model import origins
from hubalign.model.change import Change, Splice
from hubalign.model.edits import sentence_edits
from hubalign.model.edits.row_edits import NothingToDo, row_of
from hubalign.model.link import Link, Side
from hubalign.model.sentence import Sentence, Unit
from hubalign.model.transcript import AlignedBitext, Transcript


class Amendment(NamedTuple):
    """Source sentences, and those that take their place. They have no spans, since those belong to one talk."""

    before: tuple[Sentence, ...]
    after: tuple[Sentence, ...]
    previous: str
    """The id of the sentence above them, which places a typed one. It is empty at the start."""

    @classmethod
    def of(cls, before: Iterable[Sentence], after: Iterable[Sentence], previous: str) -> "Amendment":
        """An amendment from sentences as they stand in a talk."""
        old, new = (tuple(sentence._replace(spans=()) for sentence in each) for each in (before, after))
        return cls(old, new, previous)

    @property
    def ids(self) -> set[str]:
        """The ids of all sentences that it touches."""
        return {sentence.id for sentence in (*self.before, *self.after)}

    @property
    def parts(self) -> set[tuple[str, str]]:
        """What it changes: each sentence's id with "text" or "times". Amendments of different parts do not clash."""
        changed = {
            "text": self.regroups or self.before[0].text != self.after[0].text,
            "times": self.regroups or self.retimes,
        }
        return {(id_, part) for id_ in self.ids for part in changed if changed[part]}

    @property
    def regroups(self) -> bool:
        """Whether it cuts, joins, types or deletes, and so changes what rows hold."""
        return (len(self.before), len(self.after)) != (1, 1)

    @property
    def retimes(self) -> bool:
        """Whether it gives one sentence other times."""
        return not self.regroups and _times(self.before) != _times(self.after)


def amendments(change: Change, source: Sequence[Sentence]) -> list[Amendment]:
    """What a change that is about to be made does to the speaker's wording and times.

    Of a replaced transcript, it gives only the sentences that are reworded.
    """
    if change.units:
        (splice,) = change.splices
        texts = {sentence.id: sentence.text for sentence in splice.after if splice.side is Side.SOURCE}
        reworded = [old for old in splice.before if texts.get(old.id, old.text) != old.text]
        # Where the file has cut or joined too, one sentence's new text says nothing by itself.
        order = [[sentence.id for sentence in side] for side in (splice.before, splice.after)]
        before, after = (dict(pairwise([*ids, ""])) for ids in order)
        return [
            Amendment.of([old], [old.with_text(texts[old.id])], "")
            for old in reworded
            if before[old.id] == after[old.id]
        ]
    found = (
        Amendment.of(splice.before, splice.after, source[splice.at - 1].id if splice.at else "")
        for splice in change.splices
        if splice.side is Side.SOURCE
    )
    return [each for each in found if each.before != each.after]


def amend(bitext: AlignedBitext, wanted: Sequence[Amendment]) -> Change | None:
    """The change that makes these amendments wherever their sentences still stand unchanged, if any does.

    One that regroups comes alone.
    """
    sentences = bitext.source.sentences
    index_of = {sentence.id: index for index, sentence in enumerate(sentences)}
    reworded = {}
    for amendment in wanted:
        at = _find(sentences, index_of, amendment)
        if at is None:
            continue
        try:
            if amendment.regroups:
                return _regroup(bitext, at, amendment)
        except NothingToDo:  # an empty sentence cannot be cut off again
            return None
        if new := _reword(sentences[at], amendment):
            reworded[Side.SOURCE, at] = new
    splices = tuple(Splice(side, at, (sentences[at],), (new,)) for (side, at), new in sorted(reworded.items()))
    return Change(row_of(bitext.links, Side.SOURCE, splices[0].at), (), (), splices) if splices else None


def _find(sentences: Sequence[Sentence], index_of: dict[str, int], amendment: Amendment) -> int | None:
    if not amendment.before:
        above = index_of.get(amendment.previous) if amendment.previous else -1
        return None if above is None else above + 1
    first = amendment.before[0]
    if first.id in index_of:
        return index_of[first.id]
    # A talk that was imported with the corrected wording knows the sentence by another id.
    same = [index for index, each in enumerate(sentences) if (each.text, each.start) == (first.text, first.start)]
    return same[0] if len(same) == 1 else None


def _reword(own: Sentence, amendment: Amendment) -> Sentence | None:
    (old,), (new,) = amendment.before, amendment.after
    changed = own
    if old.text != new.text:
        if own.text != old.text:
            return None
        changed = changed.with_text(new.text)
    if amendment.retimes:
        if _times([own]) != _times([old]):
            return None
        changed = _timed_like(changed, new)
    return None if changed == own else changed


def _regroup(bitext: AlignedBitext, at: int, amendment: Amendment) -> Change | None:
    source = bitext.source
    own = tuple(source.sentences[at : at + len(amendment.before)])
    others = {sentence.id for sentence in source.sentences} - {sentence.id for sentence in own}
    if [each.text for each in own] != [each.text for each in amendment.before]:
        return None
    if any(sentence.id in others for sentence in amendment.after):  # it has been typed or cut here already
        return None
    if not own:
        return _insert(bitext, at, tuple(_placed(source, at, sentence) for sentence in amendment.after))
    if not amendment.after and len(own) == len(source.sentences) + len(bitext.target.sentences):
        return None
    pieces = _recut(source.units, own, amendment.after)
    if _times(own) == _times(amendment.before):
        pieces = tuple(map(_timed_like, pieces, amendment.after))
    change = sentence_edits.spliced(bitext, Splice(Side.SOURCE, at, own, pieces))
    if pieces and len(change.before) == 1:  # the row holds the words that it held, so it is as right as it was
        return change._replace(after=(change.after[0].judged_like(change.before[0]),))
    return change


def _recut(units: Sequence[Unit], own: Sequence[Sentence], wanted: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """A talk's own sentences, with their spans and origins, worded and cut like the wanted ones."""
    if not wanted:
        return ()
    texts = [sentence.text.strip() for sentence in wanted]
    rest = sentence_edits.joined(own, " ").with_text(" ".join(texts))
    pieces = []
    for text in texts[:-1]:
        head, rest = sentence_edits.halves(units, rest, len(text))
        pieces.append(head)
    return tuple(
        piece.with_text(model.text)._replace(id=model.id) for piece, model in zip([*pieces, rest], wanted, strict=True)
    )


def _insert(bitext: AlignedBitext, at: int, new: tuple[Sentence, ...]) -> Change:
    """Inside a row they join that row. Between rows they get one of their own, for somebody to look at."""
    splice = Splice(Side.SOURCE, at, (), new)
    row = row_of(bitext.links, Side.SOURCE, at - 1) if at else -1
    if at and at in bitext.links[row].source:
        return sentence_edits.spliced(bitext, splice, row)
    target = bitext.links[row].target.stop if at else 0
    return Change(row + 1, (), (Link(range(at, at + len(new)), range(target, target)),), (splice,))


def _placed(source: Transcript, at: int, sentence: Sentence) -> Sentence:
    """A deleted sentence that comes back keeps its origin, if this talk's units have its words there too."""
    origin = sentence.origin
    if origin and origins.wording_at(source.units, origin) == origins.without_spaces(sentence.text):
        above = next((each.origin for each in reversed(source.sentences[:at]) if each.origin), None)
        below = next((each.origin for each in source.sentences[at:] if each.origin), None)
        if (not above or above.ends_before(origin)) and (not below or origin.ends_before(below)):
            return sentence
    return sentence._replace(origin=None)


def _times(sentences: Iterable[Sentence]) -> list[tuple[float | None, float | None]]:
    return [(sentence.start, sentence.end) for sentence in sentences]


def _timed_like(sentence: Sentence, model: Sentence) -> Sentence:
    return sentence._replace(
        start=model.start, end=model.end, start_estimated=model.start_estimated, end_estimated=model.end_estimated
    )
