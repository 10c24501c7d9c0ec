"""Noticing keys, clicks and scrolling, which show that the annotator is at work between edits."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from hubalign.gui.prompts import Dialog
from hubalign.gui.session import Session

# A key that is a shortcut never arrives as a key press, and Japanese is typed through the input method.
_INPUT = frozenset(
    QEvent.Type[name]
    for name in ("ShortcutOverride", "KeyPress", "InputMethod", "MouseButtonPress", "MouseButtonRelease", "Wheel")
)


class InputWatcher(QObject):
    """Tells the session of each input.

    It watches only what has had the focus, since a filter on the application would run for every event of every widget.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._watch)  # the mouse's events pass through the window
        application.focusObjectChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Note an input, and let it pass."""
        if event.type() in _INPUT:
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, Dialog) or dialog.counts_as_work:
                self._session.note_input()
        return False

    def _watch(self, focused: QObject | None) -> None:
        if focused is not None and self._session.window.isVisible():
            focused.installEventFilter(self)
