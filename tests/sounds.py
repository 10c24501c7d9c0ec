"""Recordings for tests: speech from espeak-ng where it is installed, and otherwise a warbling tone."""

import io
import shutil
import subprocess

import av
import numpy as np

from hubalign.model.sound import RATE


def spoken(text, voice="en"):
    if not shutil.which("espeak-ng"):
        time = np.arange(RATE) / RATE
        return 0.3 * np.sin(2 * np.pi * (200 + sum(text.encode()) % 400) * time * (1 + time)) * np.hanning(RATE)
    wav = subprocess.run(["espeak-ng", "--stdout", "-v", voice, "-s", "220", text], capture_output=True, check=True)
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(io.BytesIO(wav.stdout)) as container:
        return 0.7 * np.concatenate(
            [x.to_ndarray()[0] for frame in container.decode() for x in resampler.resample(frame)]
        )


def track(sentences, seconds, voice="en"):
    samples = np.zeros(round(seconds * RATE), np.float32)
    for sentence in sentences:
        said = spoken(sentence.text, voice)[: round((sentence.end - sentence.start) * RATE)]
        samples[round(sentence.start * RATE) :][: len(said)] = said
    return samples


def write(path, *channels, video=False):
    codec = {".wav": "pcm_s16le", ".flac": "flac", ".mp3": "mp3", ".mp4": "aac"}[path.suffix]
    layout = "stereo" if channels[1:] else "mono"
    with av.open(path, "w") as container:
        picture = container.add_stream("mpeg4", 1, width=64, height=48) if video else None
        stream = container.add_stream(codec, RATE, layout=layout)
        for _ in range(len(channels[0]) // RATE * video):
            container.mux(picture.encode(av.VideoFrame(64, 48, "yuv420p")))
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
        frame.sample_rate, frame.pts = RATE, 0
        container.mux(stream.encode(frame) + stream.encode(None))
    return path


def ears(data):
    return np.frombuffer(data, np.int16).reshape(-1, 2).T / 32768


def likeness(one, other):
    size = min(len(one), len(other))
    return np.corrcoef(one[:size], other[:size])[0, 1]
