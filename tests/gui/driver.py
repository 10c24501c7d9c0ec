"""Working the window with real key and mouse events."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QLineEdit, QMessageBox

from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.window import Window
from hubalign.model import Side

PATIENCE = 180_000  # milliseconds: a first run builds the dictionary and compiles the aligner


class Driver:
    def __init__(
        self, qtbot, folder, project=None, name="Annotator A", extract=False, aligner=False, dictionary_notice=False
    ):
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        if name:
            settings.setValue("annotator", name)
        if not dictionary_notice:  # which would interrupt every test where the packaged copy is missing
            settings.setValue("told/JMdict", True)
        self.qtbot, self.window = qtbot, Window(settings, folder / "data")
        qtbot.addWidget(self.window)
        self.window.show()
        self.workspace = self.window.workspace
        self.session, self.view = self.window.session, self.window.workspace.view
        if not aligner and not settings.contains("layout"):
            self.window.workspace.alternatives.parent().hide()  # which spares each test starting the aligner
        self.window.begin(project)
        if not extract:
            self.window.workspace.lexicon.extraction.stop()

    @property
    def links(self):
        return self.window.workspace.view.rows.links

    @property
    def shapes(self):
        return [link.shape for link in self.links]

    @property
    def cursor(self):
        return self.window.workspace.view.cursor_at

    @property
    def status(self):
        return self.window.status.counts.text()

    @property
    def message(self):
        return self.window.statusBar().currentMessage()

    def press(self, *keys):
        for key in keys:
            if QApplication.activeWindow() is not self.window:
                self.window.activateWindow()
                self.until(lambda: QApplication.activeWindow() is self.window)
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))

    def command(self, name):
        self.window.commands[name].trigger()

    def filter_by(self, box, text):
        """Choose, with the keys, the line that starts so in one of the filter's boxes."""
        self.press("Ctrl+L")
        box = getattr(self.workspace.filter, box)
        QTest.keyClick(box, Qt.Key.Key_Home)
        while not box.currentText().startswith(text):
            QTest.keyClick(box, Qt.Key.Key_Down)
        self.press("Ctrl+L")

    def picking(self, text):
        def answer(picker):
            fill(picker.search, text)
            QTest.keyClick(picker.search, Qt.Key.Key_Return)

        return self.answering(Picker, answer)

    def typing(self, text):
        return self.answering(QInputDialog, lambda dialog: enter(dialog.findChild(QLineEdit), text))

    def texts(self, side):
        return [sentence.text for sentence in self.view.rows.bitext.on(side).sentences]

    def sentence_centre(self, cursor):
        model = self.view.rows
        boxes = self.view.cells.boxes(model.links[cursor.row], cursor.side)
        cell = self.view.visualRect(model.index(model.slot(cursor.row), cursor.side + 1))
        if not boxes:
            return cell.center()
        return QPoint(cell.center().x(), cell.top() + (boxes[cursor.line].top + boxes[cursor.line].bottom) // 2)

    def drag(self, cursor, to):
        viewport, start = self.window.workspace.view.viewport(), self.sentence_centre(cursor)
        QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(viewport, (start + to) / 2)
        QTest.mouseMove(viewport, to)
        QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=to)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.until(lambda: not self.session.worker.busy)

    @contextmanager
    def answering(self, kind, answer):
        """Let `answer` fill in the next modal dialog of this kind. The block ends once it has."""
        answered, timer = [], QTimer(interval=5)

        def look():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, kind) and QApplication.activeWindow() is not dialog:
                dialog.activateWindow()
            elif isinstance(dialog, kind):
                timer.stop()
                answered.append(True)
                try:
                    answer(dialog)
                    assert not dialog.isVisible(), "the dialog stayed open"
                except BaseException:
                    dialog.reject()
                    raise

        timer.timeout.connect(look)
        timer.start()
        try:
            yield
            self.until(lambda: answered)
        finally:
            timer.stop()

    def choosing(self, path):
        def answer(dialog):
            enter(dialog.findChild(QLineEdit, "fileNameEdit"), path)

        return self.answering(QFileDialog, answer)

    @contextmanager
    def warned(self, take_offer=False):
        """Gives a list that receives the next message box's text."""
        texts = []

        def answer(box):
            texts.append(box.text())
            role = box.ButtonRole.AcceptRole if take_offer else box.ButtonRole.RejectRole
            click(next(button for button in box.buttons() if box.buttonRole(button) == role))

        with self.answering(QMessageBox, answer):
            yield texts

    def correct(self, reference, first=0):
        """Make each row like the reference's and confirm it. Gives the sentences added and moved."""
        added = moved = 0
        ends = {(link.source.stop, link.target.stop) for link in reference}
        for row, wanted in enumerate(reference, first):
            assert self.cursor.row == row
            for side, arrow in zip(Side, ("Left", "Right"), strict=True):
                while len(self.links[row].on(side)) < len(wanted.on(side)):
                    self.press(arrow, "A")
                    added += 1
            for side, arrow in zip(Side, ("Left", "Right"), strict=True):
                if extra := len(self.links[row].on(side)) - len(wanted.on(side)):
                    self.press(arrow)
                    steps = len(wanted.on(side)) - self.cursor.line
                    own_row = (self.links[row].source.stop, self.links[row].target.stop) in ends
                    self.press(*["Down"] * steps, *["Up"] * -steps, "Shift+S" if own_row else "S")
                    moved += extra
            self.press("Return")
        return added, moved


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def fill(field, text):
    field.setFocus()
    field.selectAll()
    field.insert(str(text))  # key events cannot carry Japanese


def enter(field, text):
    fill(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
