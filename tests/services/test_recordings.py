import pytest

from hubalign.audio import decoder
from hubalign.model import Recording
from hubalign.services import recordings
from scripts import speech
from tests import sounds


@pytest.mark.parametrize("kept", [0, 2, 20, -1])
@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_a_waveform_whose_cache_file_is_cut_off_is_made_and_kept_again(tmp_path, monkeypatch, kept, mode):
    monkeypatch.setenv("HUBALIGN_CACHE", str(tmp_path / "cache"))
    recording = Recording(str(speech.write(tmp_path / "talk.wav", sounds.tone(440, 2))))
    peaks = recordings.waveform(recording)
    (cached,) = (tmp_path / "cache" / "waveforms").iterdir()
    cached.write_bytes(cached.read_bytes()[:kept])
    cached.chmod(mode)
    assert recordings.waveform(recording) == peaks != b""
    monkeypatch.delattr(decoder, "peaks")
    assert recordings.waveform(recording) == peaks
