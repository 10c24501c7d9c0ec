"""Making and comparing sound in tests."""

import numpy as np

from hubalign.audio.playback import RATE


def ears(data):
    """The left and right samples of a clip, from -1 to 1."""
    return np.frombuffer(data, np.int16).reshape(-1, 2).T / 32768


def likeness(one, other):
    """The correlation of two sounds, as far as the shorter goes."""
    size = min(len(one), len(other))
    return np.corrcoef(one[:size], other[:size])[0, 1]


def tone(hertz, seconds, rate=RATE):
    """A sine wave at half the full amplitude."""
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def pitch(samples):
    """The strongest frequency, in whole hertz."""
    return round(np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples))
