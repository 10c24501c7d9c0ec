"""The status bar, which counts the work as it happens."""

from PySide6.QtWidgets import QStatusBar

from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import plain_label


class StatusBar(QStatusBar):
    """Shows messages, and the open talk's counts."""

    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self.counts = session, plain_label()
        self.counts.setContentsMargins(0, 0, 6, 0)
        self.addPermanentWidget(self.counts)
        session.said.connect(lambda text: self.showMessage(text, 8000))
        for signal in (session.talk_changed, session.edited, session.annotator_changed):
            signal.connect(self._count)

    def _count(self) -> None:
        if not (editor := self._session.editor):
            self.counts.clear()
            return
        work, left = editor.work, round(editor.moves_left)
        parts = (
            tr("added {count}", count=work.added),
            tr("moved {count}", count=work.moved),
            work.automatic and tr("automatic {count}", count=work.automatic),
            tr("{count} of {rows} rows confirmed", count=editor.confirmed, rows=len(editor.links)),
            editor.summary.accepted and tr("{count} accepted unread", count=editor.summary.accepted),
            left > 0 and tr("moves left: about {count}", count=left),
            tr("saved"),
            self._session.name[:40],
        )
        self.counts.setText("  ·  ".join(str(part) for part in parts if part))
