"""Made-up recordings: speech from espeak-ng where it is installed, and otherwise a warbling tone."""

import io
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np

from hubalign.audio.decoder import Samples
from hubalign.audio.playback import RATE
from hubalign.model import Sentence

_CODECS = {".wav": "pcm_s16le", ".flac": "flac", ".mp3": "mp3", ".mp4": "aac"}


def spoken(text: str) -> Samples:
    """The sound of this text, which differs from that of another."""
    if not shutil.which("espeak-ng"):
        time = np.arange(RATE) / RATE
        tone = np.sin(2 * np.pi * (200 + sum(text.encode()) % 400) * time * (1 + time))
        return np.array(0.3 * tone * np.hanning(RATE), np.float32)
    wav = subprocess.run(["espeak-ng", "--stdout"], input=text.encode(), capture_output=True, check=True).stdout
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(io.BytesIO(wav), "r") as container:
        frames = [block for frame in container.decode(audio=0) for block in resampler.resample(frame)]
    return np.array(0.7 * np.concatenate([frame.to_ndarray()[0] for frame in frames]), np.float32)


def track(sentences: Iterable[Sentence], seconds: float) -> Samples:
    """One channel, with each sentence spoken at its time and cut off at its end."""
    samples = np.zeros(round(seconds * RATE), np.float32)
    for sentence in sentences:
        room = samples[round((sentence.start or 0) * RATE) : round((sentence.end or 0) * RATE)]
        said = spoken(sentence.text)[: len(room)] if len(room) else room
        room[: len(said)] = said
    return samples


def write(path: Path, *channels: Samples, video: bool = False, repeats: int = 1) -> Path:
    """Write one or two channels, `repeats` times over, in the format of the path's ending."""
    layout = "stereo" if len(channels) > 1 else "mono"
    with av.open(path, "w") as container:
        picture = container.add_stream("mpeg4", 1, width=64, height=48) if video else None
        stream = container.add_stream(_CODECS[path.suffix], RATE, layout=layout)
        assert isinstance(stream, av.AudioStream)
        if picture:
            for _second in range(len(channels[0]) // RATE):
                container.mux(picture.encode(av.VideoFrame(64, 48, "yuv420p")))
        for number in range(repeats):
            frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
            frame.sample_rate, frame.pts = RATE, number * len(channels[0])
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path
