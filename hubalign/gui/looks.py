"""The user's choice of text size, colours and language."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from hubalign.gui import theme

_STEP, _SIZES = 1.1, range(-3, 11)


class Looks(QObject):
    language_changed = Signal()

    def __init__(self, parent: QObject, settings: QSettings, texts: dict[QWidget, float]) -> None:
        """`texts` has the widgets that show transcripts, each with its usual size against the system's font."""
        super().__init__(parent)
        self._settings, self._texts = settings, texts
        self.enlarge(0)
        if scheme := Qt.ColorScheme.__members__.get(str(settings.value("colours"))):
            self.colour(scheme)

    def enlarge(self, steps: int) -> None:
        stored = next((size for size in _SIZES if str(size) == str(self._settings.value("text size"))), 0)
        size = stored + steps if stored + steps in _SIZES else stored
        self._settings.setValue("text size", size)
        for widget, usual in self._texts.items():
            widget.setFont(theme.scaled(QGuiApplication.font(), usual * _STEP**size))

    def colour(self, scheme: Qt.ColorScheme) -> None:
        self._settings.setValue("colours", scheme.name)
        theme.set_scheme(scheme)

    def speak(self, language: str) -> None:
        self._settings.setValue("language", language)
        self.language_changed.emit()
