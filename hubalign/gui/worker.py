"""A spawned process that runs one task at a time. A thread would not do: fugashi holds the GIL."""

import multiprocessing
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer

from hubalign.jobs import Task
from hubalign.jobs.worker import serve
from hubalign.model import HubalignError, Progress, no_progress

R = TypeVar("R")


class Job(NamedTuple, Generic[R]):
    """A task, and what the window does when it ends."""

    task: Task[R]
    done: Callable[[R], object]
    failed: Callable[[Exception], object]
    progressed: Progress = no_progress
    stopped: Callable[[], object] = lambda: None
    """Called first when the task ends in any way, cancelling included."""


class _Child(NamedTuple):
    process: BaseProcess
    connection: Connection


class Worker(QObject):
    """Runs jobs in turn in a process of its own, which starts with the first."""

    def __init__(self, parent: QObject, background: bool = False) -> None:
        """Nobody waits for a `background` worker, so it is asked for news less often."""
        super().__init__(parent)
        self._child: _Child | None = None
        self._running: Job[Any] | None = None
        self._waiting: deque[Job[Any]] = deque()
        self._timer = QTimer(self, interval=50 if background else 5)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        """Whether a job is running or waiting."""
        return bool(self._running or self._waiting)

    @property
    def pid(self) -> int | None:
        """The process's id, if it has been started."""
        return self._child.process.pid if self._child else None

    def start(self, job: Job[R], latest: bool = False) -> None:
        """Run a job after those that are waiting.

        With `latest`, jobs of the same task that are still waiting are dropped.
        """
        if latest:
            self._waiting = deque(each for each in self._waiting if each.task.function != job.task.function)
        self._waiting.append(job)
        self._go_on()

    def cancel(self) -> None:
        """End the process, and every job. SQLite rolls back whatever it was writing."""
        self._end_process()
        jobs, self._running = [self._running, *self._waiting], None
        self._waiting.clear()
        self._timer.stop()
        for job in filter(None, jobs):
            job.stopped()

    def _end_process(self) -> None:
        if self._child:
            (process, connection), self._child = self._child, None
            process.kill()
            process.join()
            connection.close()

    def _go_on(self) -> None:
        if self._running or not self._waiting:
            return
        if self._child is None or not self._child.process.is_alive():
            self._end_process()
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._child = _Child(process, ours)
        self._running = self._waiting.popleft()
        self._timer.start()
        self._child.connection.send(self._running.task)

    def _poll(self) -> None:
        while self._child and (job := self._running):
            try:
                if not self._child.connection.poll():
                    return
                kind, value = self._child.connection.recv()
            except (EOFError, OSError):
                self._end_process()
                kind, value = "error", HubalignError("The background process ended unexpectedly. Nothing was lost.")
            if kind != "progress":
                self._running = None
                self._timer.stop()
                self._go_on()
                job.stopped()
                (job.done if kind == "result" else job.failed)(value)
                return
            job.progressed(*value)
