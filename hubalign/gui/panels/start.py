"""The start screen."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from hubalign.gui.look import theme
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import TextList, button, column, plain_label, row


class StartScreen(QWidget):
    """What the window shows while no project is open."""

    def __init__(self, session: Session, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._session = session
        self._paths: list[Path] = []
        title, drop = plain_label("hubalign"), plain_label(tr("Drop transcripts, a folder of them, or a project here"))
        title.setFont(theme.scaled(self.font(), 2.4))
        drop.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop.setFrameShape(QFrame.Shape.StyledPanel)
        drop.setMinimumSize(560, 110)
        self.recent = TextList(tr("Recent projects"), (tr("Recent projects"), tr("Folder")), (0, 1))
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setMaximumHeight(230)
        about = plain_label(tr("Align a speech with its interpretation, correct the rows, and count the work."))
        self._buttons = [button(action.text(), action.trigger) for action in actions]
        middle = column(None, title, about, row(*self._buttons), drop, self.recent, None)
        middle.setSpacing(14)
        column(row(None, middle, None), on=self)
        self.recent.clicked.connect(self._open)
        self.recent.addAction("", Qt.Key.Key_Return, self._open).setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def fill(self) -> None:
        """List the recent projects."""
        self._paths = paths = self._session.recent
        self.recent.show_lines(len(paths), lambda line: (paths[line].stem, str(paths[line].parent)))
        self.recent.setVisible(bool(paths))
        (self.recent if paths else self._buttons[0]).setFocus()

    def _open(self) -> None:
        if self.recent.line is not None:
            with self._session.guarded():
                self._session.open_project(self._paths[self.recent.line])
