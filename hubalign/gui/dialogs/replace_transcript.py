"""Choosing corrected files to take the place of a talk's transcripts."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from hubalign.gui.prompts import Dialog, ask_inputs
from hubalign.gui.table.model import side_name
from hubalign.gui.translation import tr
from hubalign.gui.widgets import PathField, plain_label
from hubalign.model import Side


class ReplaceTranscriptDialog(Dialog):
    """Asks for a corrected file for one side, or for each."""

    def __init__(self, parent: QWidget, talk: str, folder: Path) -> None:
        super().__init__(parent, tr("Replace a transcript"), tr("Replace"))
        self._folder, form = folder, QFormLayout(self)
        about = tr(
            "Rows, confirmations, labels and notes of {talk} carry over wherever the text still matches. "
            "The speaker's transcript is replaced in all talks of the speech.",
            talk=talk,
        )
        form.addRow(plain_label(about, wrap=True))
        hint = tr("A corrected file; empty to leave this side alone")
        self.paths = [PathField(side_name(side), hint, self._choose) for side in Side]
        for side in Side:
            form.addRow(f"{side_name(side)}:", self.paths[side].with_button)
            self.paths[side].textChanged.connect(self._enable)
        form.addRow(self.buttons)
        self.setMinimumWidth(640)
        self._enable()

    @property
    def files(self) -> dict[Side, Path]:
        """The file for each side that has been given one."""
        return {side: path for side in Side if (path := self.paths[side].path)}

    def _choose(self) -> str:
        return "".join(map(str, ask_inputs(self, tr("Choose a transcript"), self._folder)))

    def _enable(self) -> None:
        self.ok.setEnabled(bool(self.files))
