import tracemalloc

import numpy as np
import pytest

from hubalign.audio import decoder
from hubalign.audio.playback import PEAK_RATE, RATE, Stretch
from hubalign.model import FileError, Recording, Sentence
from scripts import speech
from tests import sounds


@pytest.fixture(scope="module")
def tracks():
    return [
        speech.track([Sentence(text, start, start + 2)], 20)
        for text, start in (("Good morning", 12), ("Thank you", 13))
    ]


@pytest.mark.parametrize("ending", [".wav", ".flac", ".mp3", ".mp4"])
def test_a_stretch_has_the_samples_of_its_time_and_channel(tmp_path, tracks, ending):
    path = str(speech.write(tmp_path / f"録音 1{ending}", *tracks, video=ending == ".mp4"))
    left, right = sounds.ears(decoder.clip([Stretch(Recording(path, 0), 12, 3), Stretch(Recording(path, 1, 10), 3, 3)]))
    assert len(left) == 3 * RATE
    assert sounds.likeness(left, tracks[0][12 * RATE :]) > 0.97 < sounds.likeness(right, tracks[1][13 * RATE :])
    peaks = decoder.peaks(Recording(path, 1))
    assert abs(len(peaks) - 20 * PEAK_RATE) < 5
    assert max(peaks[: 13 * PEAK_RATE - 3]) < 10 and max(peaks[13 * PEAK_RATE :]) == 255


def test_slow_sound_is_longer_and_keeps_its_pitch(tmp_path):
    path = speech.write(tmp_path / "tone.wav", 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * RATE) / RATE))
    left, right = sounds.ears(decoder.clip([Stretch(Recording(str(path)), 0, 2)], 0.5))
    assert len(left) == pytest.approx(4 * RATE, rel=0.03) and (left == right).all()
    assert np.abs(np.fft.rfft(left)).argmax() * RATE / len(left) == pytest.approx(440, abs=2)


@pytest.mark.parametrize("start", [-5, 25, 5000])
def test_outside_the_recording_there_is_silence(tmp_path, tracks, start):
    path = speech.write(tmp_path / "a.flac", tracks[0] + 0.1)
    assert decoder.clip([Stretch(Recording(str(path)), start, 1)]) == bytes(4 * RATE)


def test_a_long_recording_is_not_held_in_memory(tmp_path):
    path = speech.write(tmp_path / "long.wav", np.full(600 * RATE, 0.1, np.float32))
    tracemalloc.start()
    decoder.peaks(Recording(str(path)))
    decoder.clip([Stretch(Recording(str(path)), 590, 5)])
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < path.stat().st_size / 5


def test_what_cannot_be_played_is_named(tmp_path, tracks):
    mono = speech.write(tmp_path / "mono.wav", tracks[0])
    (tmp_path / "text.wav").write_text("Good morning.")
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile mono.wav\n")
    for name, channel, cause in (
        (mono.name, 1, "one channel"),
        ("text.wav", 0, "not a recording"),
        ("list.wav", 0, "not a recording"),
        ("gone.wav", 0, "gone.wav"),
    ):
        with pytest.raises(FileError, match=cause):
            decoder.check([Recording(str(tmp_path / name), channel)])
