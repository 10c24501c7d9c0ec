"""Saying so when the first run has caches to build."""

from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import event

from hubalign.languages.dictionaries import meanings
from hubalign.model import Progress


class _Notice(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def on_start(self, _event: event.Event) -> None:
        self._progress("Compiling the aligner (first run only)", 0)

    def on_end(self, _event: event.Event) -> None:
        pass


@contextmanager
def first_run_notices(progress: Progress) -> Iterator[None]:
    """Build the languages' tables, and tell `progress` if the block has code to compile."""
    meanings.prepare(progress)
    with event.install_listener("numba:compile", _Notice(progress)):
        yield
