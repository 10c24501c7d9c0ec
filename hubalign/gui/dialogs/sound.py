"""Attaching recordings, and setting the clock offset by ear."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from hubalign.gui.prompts import Dialog, ask_inputs
from hubalign.gui.table.model import side_name
from hubalign.gui.translation import tr
from hubalign.gui.widgets import PathField, button, column, combo_box, named, plain_label, row
from hubalign.model import Bitext, Recording, Side

_DAY = 86_400


def _seconds(name: str, value: float) -> QDoubleSpinBox:
    return named(
        QDoubleSpinBox(minimum=-_DAY, maximum=_DAY, decimals=3, singleStep=0.1, value=value, suffix=" s"), name
    )


class RecordingsDialog(Dialog):
    """Asks for each side's recording, channel and starting time."""

    def __init__(self, parent: QWidget, bitext: Bitext, folder: Path) -> None:
        super().__init__(parent, tr("Recordings"), tr("Attach"))
        self._folder, form = folder, QFormLayout(self)
        hint = tr("WAV, FLAC, MP3 or a video")
        channels = (tr("Both channels"), None), (tr("Left channel"), 0), (tr("Right channel"), 1)
        self.paths = [PathField(side_name(side), hint, self._choose) for side in Side]
        self.channels = [combo_box(tr("Channel"), channels) for _ in Side]
        self.starts = [_seconds(tr("The transcript's 0:00 is at"), 0) for _ in Side]
        for side in Side:
            if recording := bitext.on(side).recording:
                self.paths[side].setText(recording.path)
                self.channels[side].setCurrentIndex(0 if recording.channel is None else min(recording.channel, 1) + 1)
                self.starts[side].setValue(recording.offset)
            form.addRow(f"{side_name(side)}:", self.paths[side].with_button)
            start = plain_label(tr("The transcript's 0:00 is at"))
            form.addRow("", row(self.channels[side], None, start, self.starts[side]))
        self.stereo = button(tr("One stereo file, with the speaker on the left…"), self._choose_stereo)
        self.shared = QCheckBox(tr("The two transcripts share one clock"))
        self.shared.setEnabled(bitext.offset is None)
        self.shared.setChecked(bitext.offset == 0)
        for widget in (self.stereo, self.shared, self.buttons):
            form.addRow(widget)
        self.setMinimumWidth(640)

    @property
    def chosen(self) -> list[Recording | None]:
        """Each side's recording, or None where it has none."""
        fields = zip(self.paths, self.channels, self.starts, strict=True)
        return [
            Recording(str(each.path), box.currentData(), at.value()) if each.path else None for each, box, at in fields
        ]

    def _choose(self) -> str:
        return "".join(map(str, ask_inputs(self, tr("Choose a recording"), self._folder)))

    def _choose_stereo(self) -> None:
        if path := self._choose():
            for side in Side:
                self.paths[side].setText(path)
                self.channels[side].setCurrentIndex(side + 1)
            self.shared.setChecked(True)


class OffsetDialog(Dialog):
    """Asks for the clock offset."""

    tried = Signal(float)
    """Emitted with an offset that the user wants to hear."""

    def __init__(self, parent: QWidget, offset: float) -> None:
        super().__init__(parent, tr("Clock offset"), tr("Set"))
        self._known = True
        self.box = _seconds(tr("Clock offset"), round(offset, 3))
        self.listen = button(tr("Listen"), lambda: self.tried.emit(self.box.value()))
        self.buttons.addButton(button(tr("It is not known"), self._forget), QDialogButtonBox.ButtonRole.ResetRole)
        text = tr(
            "The interpreter's clock less the speaker's; 0 if they share one. To set it by ear, find a row with a "
            "sound that both recordings caught, and press the arrow keys until both ears hear it at once."
        )
        column(plain_label(text, wrap=True), row(self.box, self.listen, None), self.buttons, on=self, margin=None)
        self.box.valueChanged.connect(self.listen.click)
        self.setMinimumWidth(480)

    @property
    def offset(self) -> float | None:
        """The offset in seconds, or None if it is not known."""
        return self.box.value() if self._known else None

    def _forget(self) -> None:
        self._known = False
        self.accept()
