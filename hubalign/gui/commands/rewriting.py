"""Commands on the sentences themselves: text, times, labels and notes."""

from PySide6.QtGui import QGuiApplication

from hubalign.gui.commands.correcting import Correcting
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.gui.table.typesetting import label_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.model import Sentence, Side
from hubalign.model.edits import NothingToDo
from hubalign.model.labels import ADDED, OMITTED
from hubalign.services import labels
from hubalign.storage.log import EditKind


class Rewriting:
    def __init__(self, desk: Desk, view: RowsView, correcting: Correcting) -> None:
        self._desk, self._view, self._show = desk, view, correcting.show

    def edit(self, cutting: bool = False) -> None:
        editor, side = self._desk.editing(), self._view.place.side
        index = self._held()[0] if self._view.sentence is None else self._view.sentence
        old = editor.bitext.on(side).sentences[index]
        dialog = SentenceDialog(self._desk.window, tr("Edit the sentence"), old, cutting)
        if not dialog.ask():
            return
        if dialog.sentence != old:
            kind = EditKind.NOTE if dialog.sentence[:3] == old[:3] else EditKind.EDIT
            self._show(editor.rewrite({(side, index): dialog.sentence}, kind))
        if dialog.cut is not None:
            self._show(editor.cut(side, index, dialog.cut))

    def join(self) -> None:
        held = self._held()
        self._show(self._desk.editing().join(self._view.place.side, held if held[1:] else range(held[0], held[0] + 2)))

    def type(self, above: bool = False) -> None:
        editor, (row, side, line) = self._desk.editing(), self._view.place
        dialog = SentenceDialog(self._desk.window, tr("Type a missing sentence"), Sentence(""), None)
        if dialog.ask():
            self._desk.edited.emit(editor.insert(side, row, line + (not above), dialog.sentence))
            self._view.go(row, side, line + (not above))

    def delete(self) -> None:
        if self._view.selection.source and self._view.selection.target:
            raise NothingToDo("Select sentences on one side to delete them.")
        held = self._held()
        self._show(self._desk.editing().delete(self._view.place.side, held))
        self._desk.say(tr("Sentences deleted: {count}. Undo brings them back.", count=len(held)))

    def label(self, whole_rows: bool = False) -> None:
        editor, chosen = self._desk.editing(), self._labelled(whole_rows)
        offered = labels.offered(editor.project, editor.bitext)
        having = set.intersection(*(set(editor.bitext.on(side).sentences[k].labels) for side, k in chosen))
        lines = [(label_name(label), tr("take off") if label in having else "") for label in offered]
        picker = Picker(self._desk.window, tr("Label"), lines, new=tr("new label"))
        if (line := picker.pick()) is None:
            return
        if line == len(offered):
            offered.append(picker.search.text().strip())
            labels.add(editor.project, offered[line], editor.annotator)
        self._show(editor.label(chosen, offered[line]))

    def label_unrendered(self) -> None:
        side = self._view.place.side
        self._show(self._desk.editing().label([(side, k) for k in self._held()], ADDED if side else OMITTED))

    def note(self) -> None:
        editor, view = self._desk.editing(), self._view
        side, index = self._labelled(False)[0] if view.sentence is None else (view.place.side, view.sentence)
        old = editor.bitext.on(side).sentences[index]
        if (note := common.ask_text(self._desk.window, tr("Note"), tr("Note:"), old.note)) is not None:
            self._show(editor.rewrite({(side, index): old.with_note(note)}, EditKind.NOTE))

    def copy(self) -> None:
        """Whole rows come as lines with a tab between the sides."""
        view = self._view
        chosen, bitext = set(self._labelled(False)), view.rows.bitext
        lines = (
            [" ".join(bitext.on(side).sentences[k].text for k in link.on(side) if (side, k) in chosen) for side in Side]
            for link in (view.rows.links[row] for row in view.selection.rows if view.rows.shows(row))
        )
        between = "\t" if view.selection.source and view.selection.target else ""
        QGuiApplication.clipboard().setText("\n".join(map(between.join, lines)))

    def _held(self) -> range:
        if not (held := self._view.selection.on(self._view.place.side)):
            raise NothingToDo("There is no sentence here.")
        return held

    def _labelled(self, whole_rows: bool) -> list[tuple[Side, int]]:
        """On a row's empty side, the row is meant. Rows that the filter hides are left alone."""
        view = self._view
        chosen = view.selection if view.selection.on(view.place.side) and not whole_rows else None
        links = (view.rows.links[row] for row in view.selection.rows if view.rows.shows(row))
        every = (each for link in links for each in link.members())
        return [(side, index) for side, index in every if chosen is None or index in chosen.on(side)]
