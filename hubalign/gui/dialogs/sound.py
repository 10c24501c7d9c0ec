"""Attaching recordings, and setting the clock offset by ear."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from hubalign.audio.playback import AudioTrack
from hubalign.gui.prompts import Dialog, ask_inputs
from hubalign.gui.session import Session
from hubalign.gui.table.model import side_name
from hubalign.gui.translation import tr
from hubalign.gui.widgets import PathField, button, column, combo_box, named, plain_label, row
from hubalign.gui.worker import Job
from hubalign.jobs import task
from hubalign.model import Bitext, Recording, Side
from hubalign.services import recordings

_DAY = 86_400


def _seconds(name: str, value: float) -> QDoubleSpinBox:
    return named(
        QDoubleSpinBox(minimum=-_DAY, maximum=_DAY, decimals=3, singleStep=0.1, value=value, suffix=" s"), name
    )


class RecordingsDialog(Dialog):
    """Asks for each side's recording, audio track, channel and starting time."""

    def __init__(self, session: Session, bitext: Bitext) -> None:
        super().__init__(session.window, tr("Recordings"), tr("Attach"))
        self._session, form = session, QFormLayout(self)
        self._attached = [bitext.on(side).recording for side in Side]
        self.tracks = [combo_box(tr("Audio track"), ()) for _ in Side]
        self._listed: list[Path | None] = [None, None]
        """The file whose tracks each box lists."""
        self._list_timer = QTimer(self, singleShot=True, interval=250)
        self._list_timer.timeout.connect(self._list_tracks)
        self.finished.connect(self._list_timer.stop)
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
            form.addRow("", row(self.tracks[side], self.channels[side], None, start, self.starts[side]))
            self.tracks[side].hide()
            self.paths[side].textChanged.connect(lambda: self._list_timer.start())
            if side is Side.SOURCE:
                form.addRow("", plain_label(tr("The speaker's recording serves all talks of this speech.")))
        self.stereo = button(tr("One stereo file, with the speaker on the left…"), self._choose_stereo)
        self.shared = QCheckBox(tr("The two transcripts share one clock"))
        self.shared.setEnabled(bitext.offset is None)
        self.shared.setChecked(bitext.offset == 0)
        for widget in (self.stereo, self.shared, self.buttons):
            form.addRow(widget)
        self.setMinimumWidth(640)
        self._list_timer.start(0)

    @property
    def chosen(self) -> list[Recording | None]:
        """Each side's recording, or None where it has none."""
        return [self._recording(side) for side in Side]

    def _recording(self, side: Side) -> Recording | None:
        path, attached = self.paths[side].path, self._attached[side]
        if path is None:
            return None
        if path == self._listed[side]:
            track = self.tracks[side].currentIndex()
        else:
            track = attached.track if attached and Path(attached.path) == path else 0
        return Recording(str(path), self.channels[side].currentData(), self.starts[side].value(), track)

    def _list_tracks(self) -> None:
        self._list_timer.setInterval(250)
        for side in Side:
            if (path := self.paths[side].path) != self._listed[side]:
                self._listed[side] = None
                self.tracks[side].hide()
                if path:  # what is wrong with a file is said when it is attached
                    show = partial(self._show_tracks, side, path)
                    self._session.worker.start(Job(task(recordings.tracks, path), show, lambda _error: None))

    def _show_tracks(self, side: Side, path: Path, tracks: list[AudioTrack]) -> None:
        if not (self.isVisible() and (recording := self._recording(side)) and self.paths[side].path == path):
            return
        box, self._listed[side] = self.tracks[side], path
        box.clear()
        for number, track in enumerate(tracks, 1):
            box.addItem(" · ".join(filter(None, (tr("Track {number}", number=number), track.title, track.language))))
        box.setCurrentIndex(min(recording.track, len(tracks) - 1))
        box.setVisible(len(tracks) > 1)

    def _choose(self) -> str:
        return "".join(map(str, ask_inputs(self, tr("Choose a recording"), self._session.folder)))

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
