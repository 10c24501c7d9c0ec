"""Correcting one talk. Each edit is committed to the log before the rows change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from hubalign import effort
from hubalign.languages import joiner
from hubalign.model import Change, Link, Sentence, Side, SpanKind, word_links
from hubalign.model.change import between
from hubalign.model.edits import row_edits, sentence_edits
from hubalign.model.edits.row_edits import Direction, NothingToDo
from hubalign.model.word_links import TextRange
from hubalign.services import corrections
from hubalign.services.corrections import ChangesConfirmedRows, Effect, OtherVersions, Sharing
from hubalign.services.open_version import OpenVersion, Outdated
from hubalign.storage import decisions, settings, versions
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.project import Project
from hubalign.storage.stamps import new_id
from hubalign.storage.versions import Summary
from hubalign.text import tags


def refuse(effects: Sequence[Effect]) -> bool:
    """The default for `Editor.ask`: nobody has agreed."""
    names = ", ".join(effect.name for effect in effects)
    raise ChangesConfirmedRows(
        f"That would also change confirmed rows in {names}, so it was not done. Set `Editor.ask` to allow it."
    )


class Editor(OpenVersion):
    """Every edit that can be made to a version. Each method gives the change that it has stored."""

    def __init__(self, project: Project, version: str, annotator: str = "", until: str | None = None) -> None:
        super().__init__(project, version, until)
        self.annotator = annotator
        self.cursor = versions.cursor(project, self.stored.record)
        self.ask: Callable[[Sequence[Effect]], bool] = refuse
        """Asked before a cut or a join of the speaker's sentences changes confirmed rows of other talks."""
        self.effects: Sequence[Effect] = ()
        """What the last edit did to other versions."""
        self._others = OtherVersions()

    def add_missing(self, row: int, side: Side, direction: Direction) -> Change:
        """Pull the nearest sentence above or below into a row."""
        return self.edit(EditKind.ADD, row_edits.add_missing(self.links, row, side, direction), added=1)

    def move(self, side: Side, sentence: int, direction: Direction, new_row: bool = False) -> Change:
        """Push a sentence out into the neighbouring row, or into a new one."""
        count = row_edits.carried(self.links[row_edits.row_of(self.links, side, sentence)], side, sentence, direction)
        return self.edit(EditKind.MOVE, row_edits.move(self.links, side, sentence, direction, new_row), moved=count)

    def drag(self, side: Side, sentence: int, row: int, new_row: bool = False) -> Change:
        """Put a sentence in any row, or in a new row above it."""
        return self._moving(EditKind.DRAG, row_edits.drag(self.links, side, sentence, row, new_row))

    def merge(self, rows: range) -> Change:
        """Make one row of several."""
        change = row_edits.merge(self.links, rows)
        return self.edit(EditKind.MERGE, change, added=effort.minimum(change.before, change.after))

    def split(self, row: int, sources: int, targets: int) -> Change:
        """Cut a row in two, with so many sentences in the upper one."""
        return self._moving(EditKind.SPLIT, row_edits.split(self.links, row, sources, targets))

    def swap(self, row: int) -> Change:
        """Exchange an omission and an addition that stand together."""
        return self.edit(EditKind.SWAP, row_edits.swap(self.links, row))

    def confirm(self, rows: range, confirmed: bool = True, only: Callable[[int], bool] | None = None) -> Change:
        """Confirm or unconfirm rows, or those among them that `only` lets through."""
        change = row_edits.confirm(self.links, rows, confirmed, only)
        return self.edit(EditKind.CONFIRM if confirmed else EditKind.UNCONFIRM, change)

    def accept(self, rows: range) -> Change:
        """Pass the unchecked rows among these without reading them."""
        return self.edit(EditKind.ACCEPT, row_edits.accept(self.links, rows))

    def take_alternative(self, rows: range, links: Sequence[Link]) -> Change:
        """Go over to another alignment of some rows, which the annotator has chosen."""
        return self._moving(EditKind.ALTERNATIVE, row_edits.replace(self.links, rows, links))

    def take_realignment(self, rows: range, links: Sequence[Link], pins: int = 0) -> Change:
        """Go over to the aligner's new alignment of some rows. Its moves count as automatic."""
        change = row_edits.replace(self.links, rows, links)
        return self.edit(EditKind.REALIGN, change, automatic=effort.minimum(change.before, change.after), pins=pins)

    def rewrite(self, sentences: Mapping[tuple[Side, int], Sentence], kind: EditKind = EditKind.EDIT) -> Change:
        """Give sentences other text, times or spans."""
        change = sentence_edits.rewrite(self.bitext, sentences)
        return self.edit(kind, change, sentences=len(change.splices))

    def label(self, sentences: Iterable[tuple[Side, int]], label: str) -> Change:
        """Take a label off whole sentences if they all have it, and otherwise put it on."""
        old = {(side, index): self.bitext.on(side).sentences[index] for side, index in sentences}
        if all(each.is_wholly(label) for each in old.values()):
            new = {key: each.without_label(label) for key, each in old.items()}
        else:
            new = {key: each.with_labels([label]) for key, each in old.items()}
        return self.rewrite(new, EditKind.LABEL)

    def label_words(self, side: Side, words: TextRange, label: str) -> Change:
        """Put a label on part of a sentence."""
        labelled = word_links.with_span(self.bitext, side, words, SpanKind.LABEL, label)
        return self.rewrite({(side, words.sentence): labelled}, EditKind.LABEL)

    def note_words(self, side: Side, words: TextRange, note: str) -> Change:
        """Leave a note on part of a sentence."""
        noted = word_links.with_span(self.bitext, side, words, SpanKind.NOTE, note)
        return self.rewrite({(side, words.sentence): noted}, EditKind.NOTE)

    def link_words(self, source: TextRange, target: TextRange, rejected: bool = False) -> Change:
        """Say that some words of the two sides are partners, or that they are not."""
        kind, group = SpanKind.REJECTED_LINK if rejected else SpanKind.WORD_LINK, new_id()[:12]
        ends = {
            (side, end.sentence): word_links.with_span(self.bitext, side, end, kind, group=group)
            for side, end in zip(Side, (source, target), strict=True)
        }
        return self.rewrite(ends, EditKind.WORD_LINK)

    def unlink_words(self, group: str) -> Change:
        """Take back a word link or a rejection, by its group."""
        return self.rewrite(word_links.without_group(self.bitext, group), EditKind.WORD_LINK)

    def cut(self, side: Side, sentence: int, offset: int) -> Change:
        """Cut a sentence in two, at an offset of its text or, if that is inside a tag, at the tag's nearer edge."""
        offset = tags.nearest_cut(self.bitext.on(side).sentences[sentence].text, offset)
        return self.edit(EditKind.CUT, sentence_edits.cut(self.bitext, side, sentence, offset), sentences=1)

    def join(self, side: Side, sentences: range) -> Change:
        """Make one sentence of several."""
        change = sentence_edits.join(self.bitext, side, sentences, joiner(self.bitext.on(side).language))
        return self.edit(EditKind.JOIN, change, sentences=len(change.splices[0].before) - 1)

    def insert(self, side: Side, row: int, line: int, sentence: Sentence) -> Change:
        """Type a sentence that the transcript lacks into a row."""
        return self.edit(EditKind.TYPE, sentence_edits.insert(self.bitext, side, row, line, sentence), sentences=1)

    def delete(self, side: Side, sentences: range) -> Change:
        """Take sentences out of the transcript."""
        return self.edit(EditKind.DELETE, sentence_edits.delete(self.bitext, side, sentences), sentences=len(sentences))

    def undo(self) -> Change:
        """Take back the last edit that was made here. Corrections that have come from other talks since then stay."""
        if self.to_undo is None:
            raise NothingToDo("There is nothing to undo.")
        return self._step(EditKind.UNDO)

    def redo(self) -> Change:
        """Make the last undone edit again."""
        if self.to_redo is None:
            raise NothingToDo("There is nothing to redo.")
        return self._step(EditKind.REDO)

    def edit(
        self,
        kind: EditKind,
        change: Change,
        *,
        added: int = 0,
        moved: int = 0,
        automatic: int = 0,
        pins: int = 0,
        sentences: int = 0,
    ) -> Change:
        """Make any change, and log it with what it cost."""
        entry = self.new_entry(kind, self.annotator, change)
        return self._commit(
            entry._replace(added=added, moved=moved, automatic=automatic, pins=pins, sentences=sentences)
        )

    def set_offset(self, seconds: float | None) -> None:
        """Set the interpreter's clock less the speaker's for all versions of the talk, or None if it is unknown."""
        stored = -seconds if seconds and self.stored.swapped else seconds
        decisions.record(self.project, Topic.OFFSET, {(self.stored.record.talk,): stored}, self.annotator)
        self.bitext = replace(self.bitext, offset=seconds)

    def save_cursor(self) -> None:
        """Store the cursor, and that this is the talk to reopen. It raises `Busy` sooner than wait for a lock."""
        with self.project.without_waiting(), self.project.transaction():
            versions.set_cursor(self.project, self.version, self.cursor)
            settings.set_last_version(self.project, self.version)

    def _moving(self, kind: EditKind, change: Change) -> Change:
        return self.edit(kind, change, moved=effort.minimum(change.before, change.after))

    def _step(self, kind: EditKind) -> Change:
        """Undo or redo. Corrections that stand in the way are lifted off first, and made again afterwards."""
        if not (lifted := self.in_the_way(kind)):
            return self._commit(self.new_entry(kind, self.annotator))
        trial = OpenVersion(self.project, self.version)
        if trial.head != self.head:
            raise Outdated.of(self.project)

        for _ in lifted:
            trial.replay(trial.new_entry(EditKind.UNDO, self.annotator)._replace(shared=True))
        own = trial.new_entry(kind, self.annotator)
        change = trial.checked_change(own)
        own, sharing = self._with_sharing(trial, own, change)
        trial.apply(own, change)
        for entry in corrections.made_again(trial, lifted):
            trial.replay(entry)
        net = between(self.bitext, trial.bitext)._replace(units=change.units)
        entries = trial.entries[len(self.entries) :]
        self._store(entries, trial.summary, sharing)
        for entry in entries:
            self.replay(entry)
        return net

    def _commit(self, entry: Entry) -> Change:
        change = self.checked_change(entry)
        entry, sharing = self._with_sharing(self, entry, change)
        self._store([entry], self.summary_after(entry, change), sharing)
        self.apply(entry, change)
        return change

    def _with_sharing(self, version: OpenVersion, entry: Entry, change: Change) -> tuple[Entry, Sharing | None]:
        if (sharing := self._others.sharing(version, entry, change)) is None:
            return entry, None
        if (disturbed := [effect for effect in sharing.effects if effect.regrouped]) and not self.ask(disturbed):
            raise NothingToDo("Nothing changed.")
        return entry._replace(correction=sharing.correction.id), sharing

    def _store(self, entries: Sequence[Entry], summary: Summary, sharing: Sharing | None) -> None:
        with self.project.transaction():
            if versions.by_id(self.project, self.version).swapped != self.stored.swapped:
                raise Outdated.of(self.project)
            self.write(entries, summary)
            versions.set_cursor(self.project, self.version, self.cursor)
            if sharing:
                sharing.store(self.project)
        self.effects = sharing.effects if sharing else ()
