"""Commands on the sentences themselves: text, times, labels and notes."""

from PySide6.QtGui import QGuiApplication

from hubalign.gui import prompts
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.gui.operations import Operations
from hubalign.gui.session import Session
from hubalign.gui.table.typesetter import label_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.model import Change, Link, Sentence, Side
from hubalign.model.edits import row_edits
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.labels import ADDED, OMITTED
from hubalign.services import labels
from hubalign.services.editor import Editor
from hubalign.storage.log import EditKind


class SentenceCommands:
    """Edits, labels and copies the sentences at the cursor or in the selection."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        self._session, self._view, self._operations = session, view, operations

    def edit(self, cutting: bool = False) -> None:
        """Ask for the sentence's text, times and note, or for where to cut it."""
        editor, side = self._session.editing(), self._view.cursor_at.side
        index = self._held()[0] if self._view.sentence is None else self._view.sentence
        old = editor.bitext.on(side).sentences[index]
        dialog = SentenceDialog(self._session.window, tr("Edit the sentence"), old, cutting)
        if not dialog.ask():
            return
        new, offset = dialog.sentence, dialog.cut
        if new != old:
            reworded = (new.text, new.start, new.end) != (old.text, old.start, old.end)
            kind = EditKind.EDIT if reworded else EditKind.NOTE
            if not self._operations.edit(lambda editor: editor.rewrite({(side, index): new}, kind)):
                return
        if offset is not None:
            self._operations.edit(lambda editor: editor.cut(side, index, offset))

    def join(self) -> None:
        """Join the selected sentences, or the cursor's sentence with the next."""
        held = self._held()
        if len(held) == 1:
            held = range(held.start, held.stop + 1)
        self._operations.edit(lambda editor: editor.join(self._view.cursor_at.side, held))

    def type(self, above: bool = False) -> None:
        """Ask for a sentence that the transcript lacks, and put it below or above the cursor."""
        self._session.annotator()  # the name is asked for before the typing, not after it
        row, side, line = self._view.cursor_at
        line = line if above else line + 1
        dialog = SentenceDialog(self._session.window, tr("Type a missing sentence"), Sentence(""), None)
        if dialog.ask():
            sentence = dialog.sentence
            self._operations.edit(
                lambda editor: editor.insert(side, row, line, sentence), then=lambda _: self._view.go(row, side, line)
            )

    def delete(self) -> None:
        """Delete the selected sentences of one side."""
        if self._view.selection.source and self._view.selection.target:
            raise NothingToDo("Select sentences on one side to delete them.")
        held = self._held()
        done = tr("Sentences deleted: {count}. Undo brings them back.", count=len(held))
        self._operations.edit(lambda editor: editor.delete(self._view.cursor_at.side, held), say=done)

    def label(self, whole_rows: bool = False) -> None:
        """Ask for a label, and put it on or take it off the selected sentences or their whole rows."""
        editor, chosen = self._session.editing(), self._labelled(whole_rows)
        offered = labels.offered(editor.project, editor.bitext)
        sentences = [editor.bitext.on(side).sentences[index] for side, index in chosen]

        def remark(label: str) -> str:
            if all(sentence.is_wholly(label) for sentence in sentences):
                return tr("take off")
            return tr("extend to all") if any(label in sentence.labels for sentence in sentences) else ""

        lines = [(label_name(label), remark(label)) for label in offered]
        picker = Picker(self._session.window, tr("Label"), lines, new=tr("new label"))
        if (line := picker.pick()) is None:
            return
        name = offered[line] if line < len(offered) else picker.search.text().strip()

        def label(editor: Editor) -> Change:
            if name not in offered:
                labels.add(editor.project, name, editor.annotator)
            return editor.label(chosen, name)

        self._operations.edit(label)

    def label_unrendered(self) -> None:
        """Label the selected sentences as omitted or added, by their side, or take that label off."""
        side, held = self._view.cursor_at.side, self._held()
        model = self._view.rows
        chosen = [(side, index) for index in held if model.shows(row_edits.row_of(model.links, side, index))]
        self._operations.edit(lambda editor: editor.label(chosen, ADDED if side else OMITTED))

    def note(self) -> None:
        """Ask for the sentence's note."""
        editor, view = self._session.editing(), self._view
        side, index = self._labelled(False)[0] if view.sentence is None else (view.cursor_at.side, view.sentence)
        old = editor.bitext.on(side).sentences[index]
        if (note := prompts.ask_text(self._session.window, tr("Note"), tr("Note:"), old.note)) is not None:
            self._operations.edit(lambda editor: editor.rewrite({(side, index): old.with_note(note)}, EditKind.NOTE))

    def copy(self) -> None:
        """Copy the selected text. Whole rows come as lines with a tab between the sides."""
        view = self._view
        chosen, bitext = set(self._labelled(False)), view.rows.bitext

        def cell(link: Link, side: Side) -> str:
            sentences = bitext.on(side).sentences
            return " ".join(sentences[index].text for index in link.on(side) if (side, index) in chosen)

        links = (view.rows.links[row] for row in view.selection.rows if view.rows.shows(row))
        lines = ([cell(link, side) for side in Side] for link in links)
        between = "\t" if view.selection.source and view.selection.target else ""
        QGuiApplication.clipboard().setText("\n".join(map(between.join, lines)))

    def _held(self) -> range:
        if not (held := self._view.selection.on(self._view.cursor_at.side)):
            raise NothingToDo("There is no sentence here.")
        return held

    def _labelled(self, whole_rows: bool) -> list[tuple[Side, int]]:
        """On a row's empty side, the row is meant. Rows that the filter hides are left alone."""
        view = self._view
        chosen = view.selection if view.selection.on(view.cursor_at.side) and not whole_rows else None
        links = (view.rows.links[row] for row in view.selection.rows if view.rows.shows(row))
        every = (each for link in links for each in link.members())
        return [(side, index) for side, index in every if chosen is None or index in chosen.on(side)]
