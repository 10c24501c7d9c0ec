import numpy as np


def ears(data):
    return np.frombuffer(data, np.int16).reshape(-1, 2).T / 32768


def likeness(one, other):
    size = min(len(one), len(other))
    return np.corrcoef(one[:size], other[:size])[0, 1]
