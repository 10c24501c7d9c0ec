"""Editing one sentence's text, times and note, and cutting it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from hubalign.gui.look import theme
from hubalign.gui.prompts import Dialog
from hubalign.gui.table.model import ESTIMATED
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import button, named, plain_label, row
from hubalign.model import HubalignError, Sentence, times
from hubalign.model.edits import sentence_edits
from hubalign.text import tags


class SentenceDialog(Dialog):
    """Asks for a sentence's text, times and note. It gives `sentence` and, for a cut, the offset `cut`.

    A cut that is asked for inside a tag goes to the tag's nearer edge.
    """

    def __init__(self, parent: QWidget, title: str, sentence: Sentence, cutting: bool | None) -> None:
        """With `cutting`, Enter cuts and does not only save. None means that the sentence cannot be cut."""
        super().__init__(parent, title, tr("Cut at the cursor") if cutting else tr("Save"))
        self.sentence, self._cutting = sentence, cutting
        self.cut: int | None = None
        self.text = named(QPlainTextEdit(tabChangesFocus=True), tr("Text"))
        self.text.setPlainText(sentence.text)
        self.text.setFont(theme.scaled(self.font(), 1.2))
        self.text.moveCursor(QTextCursor.MoveOperation.Start if cutting else QTextCursor.MoveOperation.End)
        self.text.installEventFilter(self)
        self.start, self.end = (
            named(QLineEdit("" if time is None else times.to_text(time, 3), placeholderText="m:ss.s"), name)
            for time, name in ((sentence.start, tr("Start")), (sentence.end, tr("End")))
        )
        self.note, self.problem = QLineEdit(sentence.note), plain_label(wrap=True)
        form = QFormLayout(self)
        form.addRow(self.text)
        self.marks = [plain_label(ESTIMATED), plain_label(ESTIMATED)]
        form.addRow(tr("Times:"), row(self.marks[0], self.start, plain_label("–"), self.marks[1], self.end))
        estimates = sentence.start_estimated, sentence.end_estimated
        for mark, field, estimated in zip(self.marks, (self.start, self.end), estimates, strict=True):
            mark.setToolTip(tr("≈ marks an estimate: the transcript has no time there."))
            mark.setVisible(estimated)
            field.textEdited.connect(mark.hide)
        form.addRow(tr("Note:"), self.note)
        form.addRow(self.problem)
        form.addRow(self.buttons)
        if cutting is False:
            cut = button(f"{tr('Cut at the cursor')}  Ctrl+Enter", lambda: self._finish(True))
            self.buttons.addButton(cut, QDialogButtonBox.ButtonRole.ActionRole)
        self.resize(640, 300)

    def accept(self) -> None:
        """Close the dialog, unless what was typed is wrong."""
        self._finish(bool(self._cutting))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Enter in the text finish the dialog."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            self._finish(self._cutting is not None and (self._cutting or control))
            return True
        return False

    def _finish(self, cut: bool) -> None:
        """Only what was touched is read back, since a widget may respell what it was given."""
        old, typed = self.sentence, self.text.toPlainText()
        text = typed.strip() if self.text.document().isModified() else old.text
        before = typed.encode("utf-16-le")[: 2 * self.text.textCursor().position()].decode("utf-16-le")
        try:
            start, end = (_time(field, time) for field, time in ((self.start, old.start), (self.end, old.end)))
            note = self.note.text().strip() if self.note.isModified() else old.note
            new = sentence_edits.checked(old.with_text(text).with_times(start, end).with_note(note))
            self.cut = len(before if text == old.text else before.lstrip()) if cut else None
            if self.cut is not None:
                self.cut = tags.nearest_cut(text, self.cut)
                sentence_edits.halves((), new._replace(origin=None), self.cut)
        except HubalignError as error:
            self.problem.setText(message(error))
            return
        self.sentence = new
        super().accept()


def _time(field: QLineEdit, old: float | None) -> float | None:
    if not field.isModified():
        return old
    if (time := times.parse(field.text())) is None and field.text().strip():
        raise HubalignError("Write a time as seconds, as m:ss.s or as h:mm:ss.")
    return time
