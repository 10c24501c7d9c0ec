"""Typing a word pair, or selecting its terms in a row's text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import language_name, tr
from hubalign.gui.widgets import plain_label
from hubalign.model import WordPair

_SELECTABLE = Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard


class PairDialog(Dialog):
    """Asks for the two terms of a word pair."""

    def __init__(self, parent: QWidget, title: str, pair: WordPair, texts: tuple[str, str]) -> None:
        super().__init__(parent, title, tr("Accept"))
        self._languages, grid = (pair.first_language, pair.second_language), QGridLayout(self)
        self.texts = [QPlainTextEdit(tabChangesFocus=True, textInteractionFlags=_SELECTABLE) for _ in texts]
        self.terms = [QLineEdit(term) for term in (pair.first, pair.second)]
        grid.addWidget(plain_label(tr("Select each term in the text, or type it.")), 0, 0, 1, 2)
        for side, (text, term) in enumerate(zip(self.texts, self.terms, strict=True)):
            text.setPlainText(texts[side])
            text.selectionChanged.connect(lambda side=side: self._selected(side))
            term.textChanged.connect(self._enable)
            term.setPlaceholderText(language_name(self._languages[side]))
            for line, widget in enumerate((text, term), 1):
                widget.setAccessibleName(term.placeholderText())
                grid.addWidget(widget, line, side)
        grid.addWidget(self.buttons, 3, 0, 1, 2)
        (self.terms[0] if pair.first else self.texts[0]).setFocus()
        self.resize(680, 280)
        self._enable()

    @property
    def pair(self) -> WordPair:
        """The pair as it is typed."""
        first, second = (" ".join(term.text().split()) for term in self.terms)
        return WordPair.of(self._languages[0], first, self._languages[1], second)

    def _selected(self, side: int) -> None:
        if text := self.texts[side].textCursor().selectedText().strip():
            self.terms[side].setText(text)

    def _enable(self) -> None:
        self.ok.setEnabled(bool(self.pair.first and self.pair.second))
