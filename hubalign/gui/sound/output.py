"""The sound device. SDL plays from a queue on a thread of its own, so a busy window leaves no gap."""

import warnings
from contextlib import ExitStack

from PySide6.QtCore import QObject

from hubalign.audio.playback import FRAME_BYTES, RATE
from hubalign.model.edits.row_edits import NothingToDo

_BUFFER_FRAMES = 4096  # 85 ms at a time, which is the step of the position; half of that stutters on a busy machine
_TAIL = bytes(FRAME_BYTES * RATE // 4)  # silence, so that the device has played all the sound when the queue runs out


class Output(QObject):
    """A clip from `decoder.clip`, which starts to play on the default device when this is made."""

    def __init__(self, parent: QObject, samples: bytes) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using SDL2 binaries")
            import sdl2  # when sound is first played, since it takes a tenth of a second

        self._sdl, self._size = sdl2, len(samples) + len(_TAIL)
        sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")  # or SDL would swallow the signal to quit
        sdl2.SDL_SetHint(sdl2.SDL_HINT_AUDIO_DEVICE_APP_NAME, b"hubalign")
        with ExitStack() as opened:
            if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO):
                raise NothingToDo("Sound cannot be played: no audio device was found.")
            opened.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_AUDIO)
            wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_S16SYS, 2, _BUFFER_FRAMES)
            self._device: int = sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
            if not self._device:
                raise NothingToDo("Sound cannot be played: no audio device was found.")
            opened.callback(sdl2.SDL_CloseAudioDevice, self._device)
            if sdl2.SDL_QueueAudio(self._device, samples + _TAIL, self._size):
                raise NothingToDo("Sound cannot be played: the audio device refused it.")
            sdl2.SDL_PauseAudioDevice(self._device, 0)
            self._opened = opened.pop_all()
        super().__init__(parent)

    @property
    def seconds(self) -> float:
        """How much the device has taken so far."""
        return (self._size - self._waiting) / FRAME_BYTES / RATE

    @property
    def finished(self) -> bool:
        """Whether all has been played, or the device has gone."""
        return not self._waiting or self._sdl.SDL_GetAudioDeviceStatus(self._device) == self._sdl.SDL_AUDIO_STOPPED

    def stop(self) -> None:
        """Fall silent, and release the device and this object."""
        self._opened.close()
        self._device = 0  # SDL gives the number to the next device that is opened
        self.deleteLater()

    @property
    def _waiting(self) -> int:
        return int(self._sdl.SDL_GetQueuedAudioSize(self._device))
