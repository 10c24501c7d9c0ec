"""Picking one line of a list by typing part of it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import tr
from hubalign.gui.widgets import TextList, column, named
from hubalign.text.folding import folded

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -10, Qt.Key.Key_PageDown: 10}


class Picker(Dialog):
    """Asks for one line of a list, which typing narrows."""

    def __init__(self, parent: QWidget, title: str, lines: Sequence[tuple[str, str]], new: str = "") -> None:
        """Each line is a text and a remark. `new` is the remark for typed text that no line has, if that is allowed."""
        super().__init__(parent, title, tr("Choose"))
        self.lines, self._new = lines, new
        self._shown: list[int] = []
        self.search = named(QLineEdit(placeholderText=tr("Type to search")), tr("Type to search"))
        self.list = TextList(title, ("", ""))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.size_column(1, max([new, *(remark for _, remark in lines)], key=len))
        self.body = column(self.search, self.list, self.buttons, on=self, margin=None)
        self.resize(560, 440)
        self.search.textChanged.connect(self.fill)
        self.list.doubleClicked.connect(self.accept)
        self.fill()

    @property
    def chosen(self) -> int | None:
        """The index of the current line. One past the last line stands for the typed text."""
        return None if self.list.line is None else self._shown[self.list.line]

    def pick(self) -> int | None:
        """Show the dialog. Gives the chosen line, or None if it was cancelled."""
        return self.chosen if self.ask() else None

    def fill(self) -> None:
        """List the lines that have every typed word, with those that start so first."""
        typed = self.search.text().strip()
        words, texts = folded(typed).lower().split(), [folded(" ".join(line)).lower() for line in self.lines]
        found = (index for index, text in enumerate(texts) if all(word in text for word in words))
        self._shown = sorted(found, key=lambda index: not texts[index].startswith(" ".join(words)))
        if self._new and typed and all(typed != text for text, _ in self.lines):
            self._shown.append(len(self.lines))
        lines = [*self.lines, (typed, self._new)]
        self.list.show_lines(len(self._shown), lambda line: lines[self._shown[line]])
        self.ok.setEnabled(bool(self._shown))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Step through the list while the keyboard stays in the search field."""
        if step := _STEPS.get(Qt.Key(event.key())):
            self.list.step(step)
        else:
            super().keyPressEvent(event)
