"""Progress, and a button that cancels. Qt's own dialog runs the event loop at each step, and can show itself again."""

from PySide6.QtWidgets import QDialogButtonBox, QProgressBar, QWidget

from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import tr
from hubalign.gui.widgets import column, plain_label


class ProgressDialog(Dialog):
    """Shows how far a job has come, and is rejected when the user cancels it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "hubalign")
        self._label, self._bar = plain_label(tr("Starting…")), QProgressBar(maximum=0)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Cancel)
        column(self._label, self._bar, self.buttons, on=self, margin=None)
        self.setMinimumWidth(420)
        self.setModal(True)
        self.show()

    def progressed(self, doing: str, share: float) -> None:
        """Show what is being done, and the share that is finished."""
        self._label.setText(f"{tr(doing)}…")
        self._bar.setMaximum(100 if share else 0)
        self._bar.setValue(round(100 * share))

    def end(self) -> None:
        """Close the dialog without cancelling."""
        self.hide()
        self.deleteLater()
