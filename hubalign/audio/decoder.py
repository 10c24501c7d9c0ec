"""Recordings: their tracks, their loudness over time, and stretches to play. None is ever held in memory whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph
from numpy.typing import NDArray

from hubalign.audio.playback import PEAK_RATE, RATE, AudioTrack, Stretch
from hubalign.model import FileError, Progress, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.model.transcript import Recording

Samples = NDArray[np.float32]
_RUN_UP = 0.5  # seconds decoded before a stretch, since the first frames after a seek lack their context
_WAVEFORM_RATE = 8000  # samples a second, from which peaks are taken


def tracks(path: Path) -> list[AudioTrack]:
    """The file's audio tracks, in the order that `Recording.track` counts them."""
    with _open(path) as container:
        return [_describe(stream) for stream in container.streams.audio]


def check(recordings: Sequence[Recording]) -> None:
    """Raise the error that playing these recordings would."""
    for recording in recordings:
        _read_stretch(Stretch(recording._replace(offset=0), 0, 0.1))


def peaks(recording: Recording, progress: Progress = no_progress) -> bytes:
    """The highest amplitude in each 1/PEAK_RATE s, scaled so that loud speech reaches 255."""
    parts, count = [np.zeros(0, np.float32)], 0
    with _open(Path(recording.path)) as container:
        duration = (container.duration or 0) / av.time_base
        for time, samples in _blocks(container, recording, _WAVEFORM_RATE, 10 * _WAVEFORM_RATE):
            progress("Reading the recording", min(time / duration, 1) if duration else 0)
            highest = np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), _WAVEFORM_RATE // PEAK_RATE))
            # A video's sound may start late, and a block before a change of format ends inside a peak.
            gap = round(time * PEAK_RATE) - count
            parts.append(np.pad(highest, (gap, 0)) if gap > 0 else highest[-gap:])
            count += len(parts[-1])
    amplitudes = np.nan_to_num(np.concatenate(parts))
    loud = max(float(np.quantile(amplitudes, 0.995)), 1e-3) if count else 1
    return bytes(np.minimum(255 * amplitudes / loud, 255).astype(np.uint8))


def clip(stretches: Sequence[Stretch], speed: float = 1) -> bytes:
    """Stereo 16-bit samples at RATE. One stretch goes to both ears, and two of one length go to an ear each."""
    ears = [_change_tempo(_read_stretch(stretch), speed) for stretch in stretches]
    left, right = ears[0], ears[-1]
    length = min(len(left), len(right))
    stereo = np.stack([left[:length], right[:length]], axis=1)
    return np.clip(np.rint(32768 * np.nan_to_num(stereo)), -32768, 32767).astype(np.int16).tobytes()


@contextmanager
def _open(path: Path) -> Iterator[InputContainer]:
    """FFmpeg gets an open file and no protocol, so a playlist cannot send it to other files or hosts."""
    with translate_os_errors(path), path.open("rb") as file:
        try:
            with av.open(file, "r", container_options={"protocol_whitelist": "none"}) as container:
                if not container.streams.audio:
                    raise FileError(path, "the file holds no sound")
                yield container
        except av.FFmpegError as error:
            raise FileError(path, "the file is not a recording that can be read, or it is damaged") from error


def _describe(stream: av.AudioStream) -> AudioTrack:
    title = stream.metadata.get("title") or stream.metadata.get("name", "")  # MP4 has the latter
    return AudioTrack(
        title=title.encode(errors="replace").decode(),  # bytes that are not UTF-8 arrive as lone surrogates
        language="" if stream.language in (None, "und") else str(stream.language),
        channels=stream.codec_context.channels if stream.codec_context else 0,  # an unknown codec has no context
    )


def _frames(container: InputContainer, recording: Recording) -> Iterator[av.AudioFrame]:
    """The recording's track, from where the container stands."""
    streams = container.streams.audio
    if not 0 <= recording.track < len(streams):
        raise FileError(Path(recording.path), "the file has no such audio track", f"track {recording.track + 1}")
    for packet in container.demux(streams[recording.track]):
        with suppress(av.InvalidDataError):  # a recording that was cut off ends in a broken packet
            yield from packet.decode()


def _blocks(container: InputContainer, recording: Recording, rate: int, size: int) -> Iterator[tuple[float, Samples]]:
    """Blocks of the chosen channel or of the mix, each with the time of its first sample.

    Where only a part of the recording lacks the channel, as before a change from mono to stereo, that part is mixed.
    """
    frames = _frames(container, recording)
    first = next(frames, None)
    if first is None:
        return
    time = (first.time or 0) - (container.start_time or 0) / av.time_base
    channel, checked = recording.channel, False
    for channels in _resample(chain([first], frames), rate, size):
        if channel is not None and channel < len(channels):
            yield time, channels[channel]
        else:
            if channel is not None and not checked:
                _require_channel(recording, channel)
                checked = True
            yield time, channels.mean(axis=0)
        time += channels.shape[1] / rate


def _resample(frames: Iterator[av.AudioFrame], rate: int, size: int) -> Iterator[Samples]:
    """Blocks with a row for each channel. A resampler takes one format only, so each change gets a new one."""
    for _, alike in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.sample_rate)):
        resampler = av.AudioResampler("fltp", rate=rate, frame_size=size)
        for frame in chain(alike, [None]):  # None brings out the rest
            for block in resampler.resample(frame):
                yield np.asarray(block.to_ndarray(), np.float32)


def _require_channel(recording: Recording, channel: int) -> None:
    """Raise an error unless some part of the recording has this channel."""
    path, most = Path(recording.path), 0
    with _open(path) as container:
        for frame in _frames(container, recording):
            most = max(most, frame.layout.nb_channels)
            if channel < most:
                return
    if most == 1:
        raise FileError(path, "the recording has one channel only")
    raise FileError(path, "the recording has no such channel", f"channel {channel + 1}")


def _read_stretch(stretch: Stretch) -> Samples:
    """The stretch's samples at RATE. What lies outside the recording is silence."""
    start = stretch.start + stretch.recording.offset
    found = np.zeros(round(RATE * stretch.length), np.float32)
    with _open(Path(stretch.recording.path)) as container:
        if start > _RUN_UP:
            try:
                container.seek(round((start - _RUN_UP) * av.time_base) + (container.start_time or 0))
            except av.FFmpegError:
                # The duration is asked only now: where the bit rate changes, it is a guess that can be far too short.
                if container.duration and start > container.duration / av.time_base:
                    return found
                raise
        for time, samples in _blocks(container, stretch.recording, RATE, RATE // 2):
            position = round((time - start) * RATE)
            if position >= len(found):
                break
            if position + len(samples) > 0:
                inside = samples[max(-position, 0) : len(found) - position]
                found[max(position, 0) : position + len(samples)] = inside
    return found


def _change_tempo(samples: Samples, speed: float) -> Samples:
    """The sound at another speed and the same pitch."""
    if speed == 1:
        return samples
    graph = Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(speed)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    parts = [np.zeros(0, np.float32)]
    with suppress(EOFError):
        while True:
            parts.append(np.asarray(graph.pull().to_ndarray()[0], np.float32))
    return np.concatenate(parts)
