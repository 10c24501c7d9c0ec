"""The user's choice of text size, colours and language."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from hubalign.gui.look import theme

_STEP, _SIZES = 1.1, range(-3, 11)


class Appearance(QObject):
    """Applies and remembers the text size, the colours and the language."""

    language_changed = Signal()
    """Emitted when the user has chosen a language."""

    def __init__(self, parent: QObject, settings: QSettings, texts: dict[QWidget, float]) -> None:
        """`texts` has the widgets that show transcripts, each with its usual size against the system's font."""
        super().__init__(parent)
        self._settings, self._texts = settings, texts
        self.enlarge(0)
        if scheme := Qt.ColorScheme.__members__.get(str(settings.value("colours"))):
            self.set_colours(scheme)

    def enlarge(self, steps: int) -> None:
        """Make the transcripts' text so many steps larger, or smaller if negative."""
        stored = next((size for size in _SIZES if str(size) == str(self._settings.value("text size"))), 0)
        size = stored + steps if stored + steps in _SIZES else stored
        self._settings.setValue("text size", size)
        for widget, usual in self._texts.items():
            widget.setFont(theme.scaled(QGuiApplication.font(), usual * _STEP**size))

    def set_colours(self, scheme: Qt.ColorScheme) -> None:
        """Use light colours, dark colours, or those of the system."""
        self._settings.setValue("colours", scheme.name)
        theme.set_scheme(scheme)

    def set_language(self, language: str) -> None:
        """Store the interface's language, which a new window then shows."""
        self._settings.setValue("language", language)
        self.language_changed.emit()
