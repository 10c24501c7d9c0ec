"""Recordings: their loudness over time, and stretches to play. A recording is never held in memory whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph
from numpy.typing import NDArray

from hubalign.audio.playback import PEAK_RATE, RATE, Stretch
from hubalign.model import FileError, Progress, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.model.transcript import Recording

Samples = NDArray[np.float32]
_RUN_UP = 0.5  # seconds decoded before a stretch, since the first frames after a seek lack their context
_COARSE = 8000  # samples a second, for peaks


def check(recordings: Sequence[Recording]) -> None:
    for recording in recordings:
        _stretch(Stretch(recording._replace(offset=0), 0, 0.1))


def peaks(recording: Recording, progress: Progress = no_progress) -> bytes:
    """The highest amplitude in each 1/PEAK_RATE s, scaled so that loud speech reaches 255."""
    size, found = _COARSE // PEAK_RATE, [np.zeros(0, np.float32)]
    with _opened(Path(recording.path)) as container:
        length = (container.duration or 0) / av.time_base
        for time, samples in _decoded(container, recording, _COARSE, 10 * _COARSE):
            progress("Reading the recording", min(time / length, 1) if length else 0)
            if len(found) == 1:  # a video's sound may start late
                found.append(np.zeros(max(round(time * PEAK_RATE), 0), np.float32))
            found.append(np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), size)))
    every = np.nan_to_num(np.concatenate(found))
    loud = max(float(np.quantile(every, 0.995)), 1e-3) if len(every) else 1
    return bytes(np.minimum(255 * every / loud, 255).astype(np.uint8))


def clip(stretches: Sequence[Stretch], speed: float = 1) -> bytes:
    """Stereo 16-bit samples at RATE. One stretch goes to both ears, and two of one length go to an ear each."""
    ears = [_slowed(_stretch(each), speed) for each in stretches]
    length = min(map(len, ears))
    both = np.stack([ears[0][:length], ears[-1][:length]], axis=1)
    return np.clip(np.rint(32768 * np.nan_to_num(both)), -32768, 32767).astype(np.int16).tobytes()


@contextmanager
def _opened(path: Path) -> Iterator[InputContainer]:
    """FFmpeg gets an open file and no protocol, so a playlist cannot send it to other files or hosts."""
    with translate_os_errors(path), path.open("rb") as file:
        try:
            with av.open(file, "r", container_options={"protocol_whitelist": "none"}) as container:
                if not container.streams.audio:
                    raise FileError(path, "the file holds no sound")
                yield container
        except av.FFmpegError as error:
            raise FileError(path, "the file is not a recording that can be read, or it is damaged") from error


def _decoded(container: InputContainer, recording: Recording, rate: int, size: int) -> Iterator[tuple[float, Samples]]:
    """Blocks of one channel or of the mix, each with the time of its first sample."""
    resampler, time = av.AudioResampler("fltp", rate=rate, frame_size=size), None
    for frame in chain(_frames(container), [None]):
        if time is None:
            time = ((frame and frame.time) or 0) - (container.start_time or 0) / av.time_base
        for block in resampler.resample(frame):
            samples = block.to_ndarray()
            if recording.channel is not None and recording.channel >= len(samples):
                raise FileError(Path(recording.path), "the recording has one channel only")
            yield time, samples.mean(axis=0) if recording.channel is None else samples[recording.channel]
            time += block.samples / rate


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """A recording that was cut off ends in a broken packet, and all before it is good."""
    for packet in container.demux(container.streams.audio[0]):
        with suppress(av.InvalidDataError):
            yield from packet.decode()


def _stretch(stretch: Stretch) -> Samples:
    """What lies outside the recording is silence."""
    start, found = stretch.start + stretch.recording.offset, np.zeros(round(RATE * stretch.length), np.float32)
    with _opened(Path(stretch.recording.path)) as container:
        if start > _RUN_UP:
            if container.duration and start > container.duration / av.time_base + 60:
                return found
            container.seek(round((start - _RUN_UP) * av.time_base) + (container.start_time or 0))
        for time, samples in _decoded(container, stretch.recording, RATE, RATE // 2):
            at = round((time - start) * RATE)
            if at >= len(found):
                break
            if at + len(samples) > 0:
                found[max(at, 0) : at + len(samples)] = samples[max(-at, 0) : len(found) - at]
    return found


def _slowed(samples: Samples, speed: float) -> Samples:
    """The pitch stays."""
    if speed == 1:
        return samples
    graph, parts = Graph(), [samples[:0]]
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(speed)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    with suppress(EOFError):
        while True:
            parts.append(np.asarray(graph.pull().to_ndarray()[0], np.float32))
    return np.concatenate(parts)
