"""A spawned process that runs one task at a time. A thread would not do: fugashi holds the GIL."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer

from hubalign.model import HubalignError, Progress
from hubalign.project.serving import serve


class Listener(NamedTuple):
    progressed: Progress
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    stopped: Callable[[], object] = lambda: None
    """Called first when the task ends in any way, cancelling included."""


class Worker(QObject):
    def __init__(self, parent: QObject, background: bool = False) -> None:
        super().__init__(parent)
        self._background = background
        self._link: tuple[BaseProcess, Connection] | None = None
        self._listener: Listener | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._listener is not None

    @property
    def pid(self) -> int | None:
        return self._link[0].pid if self._link else None

    def start(self, task: Callable[..., Any], *arguments: object, listener: Listener) -> None:
        """The task gets a `progress` keyword."""
        if self.busy or (self._link and not self._link[0].is_alive()):
            self.cancel()
        if self._link is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs, self._background), daemon=True)
            process.start()
            theirs.close()
            self._link = process, ours
        self._link[1].send((task, arguments))
        self._listener = listener
        self._timer.start()

    def cancel(self) -> None:
        """End the process. SQLite rolls back whatever it was writing."""
        if self._link:
            process, connection = self._link
            self._link = None
            process.kill()
            process.join()
            connection.close()
        self._finish()

    def _poll(self) -> None:
        while self._link and (listener := self._listener):
            try:
                if not self._link[1].poll():
                    return
                kind, value = self._link[1].recv()
            except (EOFError, OSError):
                self.cancel()
                kind, value = "error", HubalignError("The background process ended unexpectedly. Nothing was lost.")
            if kind != "progress":
                self._finish()
                (listener.done if kind == "result" else listener.failed)(value)
                return
            listener.progressed(*value)

    def _finish(self) -> None:
        listener, self._listener = self._listener, None
        self._timer.stop()
        if listener:
            listener.stopped()
