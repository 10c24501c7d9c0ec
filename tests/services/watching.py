"""Watching work that goes on in other processes."""

import time


def written(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def at(share, act):
    """A progress report that acts once, when so much is aligned."""
    pending = [act]
    return lambda doing, done: doing == "Aligning" and done >= share and pending and pending.pop()()


def until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False
