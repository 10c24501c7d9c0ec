"""Playing through SDL itself, whose `disk` driver writes to a file what a device would get."""

import signal

import pytest
from PySide6.QtCore import QObject

from hubalign.audio.playback import FRAME_BYTES, RATE
from hubalign.gui.sound.output import Output
from hubalign.model import HubalignError

SECOND = bytes(range(1, 251)) * (FRAME_BYTES * RATE // 250)  # no byte is zero, so silence can be told from it


@pytest.fixture
def device(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "device.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "5")  # milliseconds for each buffer, which is faster than real time
    return tmp_path / "device.raw"


@pytest.fixture
def parent(qapp):
    return QObject()


def test_a_clip_reaches_the_device_whole_each_time(qtbot, device, parent):
    for _ in range(2):
        output = Output(parent, SECOND)
        qtbot.waitUntil(lambda output=output: output.finished)
        assert 1 <= output.seconds <= 1.25
        output.stop()
        assert device.read_bytes().strip(b"\0") == SECOND


def test_stopping_cuts_the_sound_off_at_the_position(qtbot, device, parent):
    output = Output(parent, 200 * SECOND)
    qtbot.waitUntil(lambda: output.seconds > 0.5)
    position = output.seconds
    assert not output.finished
    output.stop()
    assert position <= len(device.read_bytes().strip(b"\0")) / len(SECOND) < 100


@pytest.mark.parametrize("variable", ["SDL_AUDIODRIVER", "SDL_DISKAUDIOFILE"])
def test_a_missing_device_is_reported_and_one_that_comes_later_is_used(qtbot, device, parent, variable):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(variable, str(device.parent / "no" / "such"))
        with pytest.raises(HubalignError, match="no audio device was found"):
            Output(parent, SECOND)
    output = Output(parent, SECOND)
    qtbot.waitUntil(lambda: output.finished)
    output.stop()
    assert SECOND in device.read_bytes()


def test_playing_loads_no_numpy_prints_no_warning_and_leaves_the_program_killable(device, python):
    script = """
import signal, sys
from hubalign.gui.sound.output import Output
output = Output(None, bytes(4))
print("numpy" in sys.modules, flush=True)
signal.raise_signal(signal.SIGTERM)
"""
    result = python("-c", script)
    assert result.stdout == "False\n" and "UserWarning" not in result.stderr
    assert result.returncode in (-signal.SIGTERM, 3)  # the latter on Windows
