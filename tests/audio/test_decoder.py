import io
import struct
import tracemalloc
import wave

import av
import numpy as np
import pytest

from hubalign.audio import decoder
from hubalign.audio.playback import PEAK_RATE, RATE, AudioTrack, Stretch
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
    path = speech.write(tmp_path / "tone.wav", sounds.tone(440, 2))
    left, right = sounds.ears(decoder.clip([Stretch(Recording(str(path)), 0, 2)], 0.5))
    assert len(left) == pytest.approx(4 * RATE, rel=0.03) and (left == right).all()
    assert sounds.pitch(left) == pytest.approx(440, abs=2)


@pytest.mark.parametrize("ending", [".wav", ".flac", ".mp3", ".mp4"])
def test_outside_the_recording_there_is_silence(tmp_path, ending):
    path = speech.write(tmp_path / f"a{ending}", sounds.tone(440, 3))
    for start in (-5, 4, 25, 5000):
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


def heard(recording, start):
    """The pitch of the second that starts there."""
    left, _ = sounds.ears(decoder.clip([Stretch(recording, start, 1)]))
    return sounds.pitch(left)


def encoded(container_format, codec, rate, channels, start=0, bit_rate=96_000):
    """A piece of a stream, as bytes that can be joined to other pieces."""
    data, layout = io.BytesIO(), {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
    headerless = {"id3v2_version": "0", "write_xing": "0"} if container_format == "mp3" else {}
    with av.open(data, "w", container_format, container_options=headerless) as container:
        stream = container.add_stream(codec, rate, layout=layout)
        stream.codec_context.bit_rate = bit_rate
        frame = av.AudioFrame.from_ndarray(np.array(channels), "fltp", layout)
        frame.sample_rate, frame.pts = rate, start * rate
        container.mux(stream.encode(frame) + stream.encode(None))
    return data.getvalue()


@pytest.mark.parametrize(("container_format", "codec"), [("mp3", "mp3"), ("adts", "aac"), ("mpegts", "mp2")])
@pytest.mark.parametrize("rates", [(48_000, 48_000, 48_000), (48_000, 32_000, 44_100)])
def test_a_recording_may_change_its_channels_and_rate_midway(tmp_path, container_format, codec, rates):
    parts = [[300], [500, 700], [900]]  # the pitch of each channel, for four seconds each
    path = tmp_path / "joined"
    with path.open("wb") as file:
        for number, (pitches, rate) in enumerate(zip(parts, rates, strict=True)):
            channels = [sounds.tone(pitch, 4, rate) for pitch in pitches]
            channels[-1][3 * rate :] = 0
            file.write(encoded(container_format, codec, rate, channels, start=4 * number))
    left, right = Recording(str(path), 0), Recording(str(path), 1)
    decoder.check([left, right])
    assert [heard(left, start) for start in (1, 5, 9)] == [300, 500, 900]
    assert [heard(right, start) for start in (1, 5, 9)] == [300, 700, 900]
    across, _ = sounds.ears(decoder.clip([Stretch(right, 0, 12)]))
    assert [sounds.pitch(across[start * RATE :][:RATE]) for start in (1, 5, 9)] == [300, 700, 900]
    peaks = decoder.peaks(right)
    assert len(peaks) == pytest.approx(12 * PEAK_RATE, abs=15)
    assert [peaks[round((second + 0.6) * PEAK_RATE)] > 50 for second in range(12)] == [True, True, True, False] * 3


def test_a_recording_may_change_from_stereo_to_surround(tmp_path):
    stereo, surround = ([sounds.tone(pitch, 2) for pitch in pitches] for pitches in ([300, 400], range(500, 1100, 100)))
    path = tmp_path / "joined.ac3"
    path.write_bytes(encoded("ac3", "ac3", RATE, stereo) + encoded("ac3", "ac3", RATE, surround, bit_rate=384_000))
    across, _ = sounds.ears(decoder.clip([Stretch(Recording(str(path), 1), 0, 4)]))
    assert (sounds.pitch(across[:RATE]), sounds.pitch(across[3 * RATE :])) == (400, 600)


def test_sound_is_found_past_a_duration_that_the_first_bit_rate_misjudges(tmp_path):
    path = tmp_path / "joined.mp3"
    rich = encoded("mp3", "mp3", 32_000, [sounds.tone(300, 8, 32_000)] * 2, bit_rate=320_000)
    poor = encoded("mp3", "mp3", 32_000, [sounds.tone(500, 10, 32_000)], bit_rate=32_000)
    path.write_bytes(rich + 10 * poor)
    assert heard(Recording(str(path)), 103) == 500


@pytest.mark.parametrize("ending", [".mkv", ".mp4"])
def test_floor_and_booth_are_chosen_among_the_tracks(tmp_path, ending):
    path = tmp_path / f"meeting{ending}"
    wanted = [AudioTrack("Floor", "eng", 1), AudioTrack("通訳", "jpn", 2), AudioTrack("", "", 1)]
    with av.open(path, "w") as container:
        for track in wanted:
            stream = container.add_stream("aac", RATE, layout="mono" if track.channels == 1 else "stereo")
            stream.metadata.update({"title": track.title, "language": track.language} if track.title else {})
        for stream, pitches in zip(container.streams.audio, ([300], [500, 700], [900]), strict=True):
            channels = np.array([sounds.tone(pitch, 2 + stream.index) for pitch in pitches])
            frame = av.AudioFrame.from_ndarray(channels, "fltp", stream.codec_context.layout.name)
            frame.sample_rate, frame.pts = RATE, 0
            container.mux(stream.encode(frame) + stream.encode(None))
    assert decoder.tracks(path) == wanted
    assert [heard(Recording(str(path), 0, track=track), 0.8) for track in range(3)] == [300, 500, 900]
    assert heard(Recording(str(path), 1, track=1), 0.8) == 700
    assert len(decoder.peaks(Recording(str(path), track=2))) == pytest.approx(4 * PEAK_RATE, abs=3)
    for track in (3, -1):
        with pytest.raises(FileError, match=f"meeting{ending}, track {track + 1}: the file has no such audio track"):
            decoder.check([Recording(str(path), track=track)])


def wav_bytes(channels):
    """A plain WAV, which does not say what its channels are."""
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * np.array(channels).T).astype("<i2").tobytes())
    return data.getvalue()


def riff_chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def test_a_wav_with_a_shift_jis_title_is_read(tmp_path):
    title = riff_chunk(b"LIST", b"INFO" + riff_chunk(b"INAM", "同時通訳".encode("shift_jis") + b"\0"))
    path = tmp_path / "titled.wav"
    path.write_bytes(riff_chunk(b"RIFF", b"WAVE" + title + wav_bytes([sounds.tone(440, 2)])[12:]))
    assert decoder.tracks(path) == [AudioTrack("", "", 1)]
    assert heard(Recording(str(path)), 1) == 440


@pytest.mark.parametrize("count", [8, 16])
def test_a_channel_of_a_multitrack_wav_is_read(tmp_path, count):
    pitches = [300 + 100 * channel for channel in range(count)]
    path = tmp_path / "booths.wav"
    path.write_bytes(wav_bytes([sounds.tone(pitch, 2) for pitch in pitches]))
    assert decoder.tracks(path) == [AudioTrack("", "", count)]
    assert [heard(Recording(str(path), channel), 1) for channel in (1, count - 1)] == [pitches[1], pitches[-1]]
    assert len(decoder.peaks(Recording(str(path)))) == 2 * PEAK_RATE
    with pytest.raises(FileError, match=f"channel {count + 1}: the recording has no such channel"):
        decoder.check([Recording(str(path), count)])


def test_a_track_in_an_unknown_codec_is_listed_and_refused(tmp_path):
    data = bytearray(wav_bytes([sounds.tone(440, 1)]))
    data[20:22] = b"\x34\x12"  # the format tag
    path = tmp_path / "odd.wav"
    path.write_bytes(data)
    assert len(decoder.tracks(path)) == 1
    with pytest.raises(FileError, match="not a recording that can be read"):
        decoder.check([Recording(str(path))])
