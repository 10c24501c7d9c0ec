"""The window, from key press to finished paint. It needs a screen, such as Xvfb's.

Projects are made in the folder for temporary files, so set TMPDIR to the disk that is to be measured.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from PySide6.QtCore import QSettings
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import invented, report
from benchmarks.report import show
from hubalign.audio.playback import Stretch
from hubalign.gui.look import theme
from hubalign.gui.window import Window
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import AlignedBitext, Recording, Side
from hubalign.services import recordings, talks
from hubalign.storage.project import Project
from scripts import speech

_FRAME = 1000 / 60  # milliseconds
_ROUNDS = 150
_EMPTY = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
"""
_OURS = """
from PySide6.QtCore import QTimer
import hubalign.cli, hubalign.gui
hubalign.gui.linux.problem()
from hubalign.gui.app import start
app = start(None, False)
window = app.topLevelWidgets() and next(each for each in app.topLevelWidgets() if each.isVisible())
"""
_PAINTED = """
import os
while not window.windowHandle().isExposed():
    app.processEvents()
window.repaint()
os._exit(0)
"""


@cache
def _app() -> QApplication:
    theme.install(app := QApplication([]))
    return app


@contextmanager
def _window() -> Iterator[tuple[Window, Path]]:
    _app()
    with TemporaryDirectory() as scratch:
        settings = QSettings(str(Path(scratch, "settings.ini")), QSettings.Format.IniFormat)
        settings.setValue("annotator", "A")
        settings.setValue("told/JMdict", True)  # or a dialog would take the keys where the dictionary is missing
        window = Window(settings, Path(scratch))
        window.show()
        window.activateWindow()  # with no window manager, nothing else gives it the keys
        QTest.qWaitForWindowActive(window)
        yield window, Path(scratch)
        window.close()


def _project(path: Path, bitexts: list[AlignedBitext]) -> Path:
    with Project(path, create=True) as project:
        talks.add(project, [talks.NewTalk(f"talk {k}", each, "timed") for k, each in enumerate(bitexts)], "")
    return path


def _painted(work: Callable[[], object]) -> float:
    """Milliseconds until the window has drawn what the work changed."""
    start = time.perf_counter()
    work()
    _app().processEvents()
    return 1000 * (time.perf_counter() - start)


def _until(ready: Callable[[], object]) -> None:
    while not ready():
        QTest.qWait(2)


def _keys(window: Window, extracting: bool) -> dict[str, list[float]]:
    """Each round is at another place in the talk, so that no row has been laid out before."""
    taken: dict[str, list[float]] = {"edit": [], "undo": [], "scroll": []}
    bar, rows = window.workspace.lexicon.extraction, len(window.workspace.view.rows.links)
    bar.stop()
    for number in range(_ROUNDS):
        if extracting and not bar.worker.busy:
            bar.stop()  # so that it has nothing to reuse
            bar.start()
        window.workspace.view.cells.typesetter.forget()
        window.workspace.view.go(number * 7919 % (rows - 30), Side(number % 2))
        for name, key in (("edit", "AM"[number // 2 % 2]), ("undo", "Ctrl+Z"), ("scroll", "PgDown")):
            QTest.qWait(60)
            head = window.session.talk.head
            taken[name].append(_painted(partial(QTest.keySequence, window.workspace.view, QKeySequence(key))))
            assert (window.session.talk.head != head) == (name != "scroll")
    return taken


def keys() -> None:
    """Time edits, undo and scrolling in a short and a long talk."""
    with _window() as (window, folder):
        taken = {}
        for rows, extracting in ((100, False), (20_000, False), (20_000, True)):
            window.begin(_project(folder / f"{rows}{extracting}.hubalign", [invented.talk(rows)]))
            window.workspace.lexicon.extraction.stop()
            _until(lambda: not (window.workspace.alternatives.refresh_timer.isActive() or window.session.worker.busy))
            taken[rows, extracting] = _keys(window, extracting)
    for name in taken[100, False]:
        small, large, busy = (each[name] for each in taken.values())
        note = f"medians {np.median(small):.1f} and {np.median(large):.1f} ms"
        show(f"{name}: 20,000 rows against 100", float(np.median(large) / np.median(small)), 2, note=note)
        for state, times in (("100 rows", small), ("20,000 rows", large), ("while extracting", busy)):
            show(f"{name}, {state}: 95th percentile, ms", float(np.quantile(times, 0.95)), round(_FRAME, 1))


def opening() -> None:
    """Time opening a project of one talk, and one of a thousand."""
    with _window() as (window, folder):
        paths = [_project(folder / f"{n}.hubalign", [invented.talk(100, str(k)) for k in range(n)]) for n in (1, 1000)]
        taken: dict[Path, list[float]] = {path: [] for path in paths}
        for path in paths * 9:
            window.session.close_project()
            QTest.qWait(50)
            taken[path].append(_painted(partial(window.begin, path)))
    one, many = (float(np.median(each)) for each in taken.values())
    show("opening 1,000 talks against one", many / one, 2, note=f"{many:.0f} and {one:.0f} ms")


def starting() -> None:
    """Time start-up against an empty Qt window."""
    runs = [[report.python("-c", code + _PAINTED)[0] for code in (_EMPTY, _OURS)] for _ in range(9)]
    empty, ours = np.min(runs, axis=0)
    show("start-up against an empty window", ours / empty, 3, note=f"{ours:.2f} and {empty:.2f} s")


def recording() -> None:
    """Time the waveform and the first sound of a two-hour recording."""
    talk = invented.talk(1400)
    with _window() as (window, folder):
        os.environ["HUBALIGN_CACHE"] = str(folder)
        minute = speech.track(talk.target.sentences[:20], 60)
        sound = Recording(str(speech.write(folder / "long.flac", minute, minute, repeats=120)))
        path = _project(folder / "p.hubalign", [replace(talk, source=replace(talk.source, recording=sound))])
        window.workspace.panels.toggle(window.workspace.alternatives)
        start, most = time.perf_counter(), 0
        show("two hours of sound: the talk is on screen after, ms", _painted(partial(window.begin, path)))
        window.workspace.lexicon.extraction.stop()
        while pid := window.workspace.timeline.worker.pid:
            most = max(most, psutil.Process(pid).memory_info().rss // 2**20)
            QTest.qWait(20)
        show("its waveform after, s", time.perf_counter() - start)
        show("MB for that", most, 200, note="decoded, it has 1,318")
        worker, job = (
            window.workspace.sound_commands.player.worker,
            Job(task(recordings.clip, [Stretch(sound, 7000, 10)]), len, print),
        )
        for name in ("the first", "a later"):
            show(f"{name} ten seconds are ready to play after, ms", 1000 * report.seconds(lambda: _ran(worker, job)))
        del os.environ["HUBALIGN_CACHE"]


def _ran(worker: Worker, job: Job[bytes]) -> None:
    worker.start(job)
    _until(lambda: not worker.busy)


def table(rows: int, count: int) -> dict[str, tuple[float, float]]:
    """Seconds and megabytes of what the window does itself. Its longer work is the library's, in another process."""
    with _window() as (window, folder):
        path = _project(folder / "p.hubalign", [invented.talk(rows, str(k)) for k in range(count)])
        taken = {"open a project": _painted(partial(window.begin, path)) / 1000}
        taken |= {name: float(np.median(each)) / 1000 for name, each in _keys(window, False).items()}
        window.workspace.find_panel.text.setText("bee")
        window.workspace.find_panel.search()
        taken["find"] = report.seconds(lambda: _until(lambda: window.workspace.find_panel.hits))
        return {name: (seconds, psutil.Process().memory_info().rss / 2**20) for name, seconds in taken.items()}


if __name__ == "__main__":
    report.main([keys, opening, starting, recording])
