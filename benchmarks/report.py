"""Printing measurements beside their targets."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

missed: list[str] = []


def show(name: str, value: float, most: float | None = None, least: float | None = None, note: str = "") -> None:
    """Print a measurement beside its target, and note a miss."""
    target = f"at most {most:g}" if most is not None else f"at least {least:g}" if least is not None else ""
    if (most is not None and value > most) or (least is not None and value < least):
        missed.append(name)
        target += "  MISSED"
    print(f"{name:<62}{value:>10.4g}  {target}  {note}".rstrip(), flush=True)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best of some runs, since noise only ever adds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def python(*arguments: object, repeats: int = 1, processor: bool = False) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole Python process. Peak memory needs Linux or macOS.

    With `processor`, the seconds are those that it and its children computed, which other programs disturb less.
    """
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"This failed: {arguments}")
        taken = usage.ru_utime + usage.ru_stime if processor else time.perf_counter() - start
        runs.append((taken, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)))
    return min(runs)


def command(*arguments: object, repeats: int = 1) -> tuple[float, float]:
    """Run a hubalign command. Gives its seconds and its peak memory."""
    return python("-m", "hubalign", *arguments, repeats=repeats)


def main(parts: Sequence[Callable[[], None]], optional: Sequence[Callable[[], None]] = ()) -> None:
    """Run the parts that the command line names, or all but the optional ones. A missed target fails the run."""
    named = {part.__name__: part for part in (*parts, *optional)}
    if unknown := set(sys.argv[1:]) - set(named):
        raise SystemExit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(named)}.")
    for part in [named[name] for name in sys.argv[1:]] or parts:
        print(f"\n# {part.__name__}")
        part()
    sys.exit(bool(missed))
