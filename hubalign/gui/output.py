"""The sound device."""

from PySide6.QtCore import QBuffer, QObject

from hubalign.audio.playback import RATE
from hubalign.model.edits import NothingToDo

_FRAME = 4  # bytes: two channels of 16 bits


class Output(QObject):
    """It is made when sound is first played, since importing QtMultimedia fails without its system libraries."""

    def __init__(self, parent: QObject, samples: bytes) -> None:
        try:
            from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices
        except ImportError as error:
            raise NothingToDo("Sound cannot be played: a system library is missing, such as libpulse.") from error
        if QMediaDevices.defaultAudioOutput().isNull():
            raise NothingToDo("Sound cannot be played: no audio device was found.")
        super().__init__(parent)
        form = QAudioFormat()
        form.setSampleRate(RATE)
        form.setChannelCount(2)
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._sink, self._buffer = QAudioSink(form, self), QBuffer(self)
        self._buffer.setData(samples + bytes(_FRAME * RATE // 4))  # silence, so that stopping cuts nothing off
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._sink.setBufferSize(_FRAME * RATE)  # a second, so that a busy window leaves no gap
        self._sink.start(self._buffer)
        if self._sink.state().name == "StoppedState":
            self.stop()
            raise NothingToDo("Sound cannot be played: the audio device refused it.")

    @property
    def seconds(self) -> float:
        return self._sink.processedUSecs() / 1e6

    @property
    def finished(self) -> bool:
        state = self._sink.state().name
        return state == "StoppedState" or (state == "IdleState" and self._buffer.atEnd())

    def stop(self) -> None:
        self._sink.reset()
        self._sink.stop()
        self.deleteLater()
