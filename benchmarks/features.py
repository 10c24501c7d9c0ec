"""Each feature through the command line, the library and the window, at a usual size and at ten times that.

python -m benchmarks.features [--talks N] [FEATURE...]

This process imports nothing of hubalign and stays small, because a child's peak memory starts from its parent's.
"""

import argparse
import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import report

MOST_TIME, MOST_MEMORY = 12, 10  # for ten times the input
ROWS = 200  # in the usual talk, which is about 16 minutes
Cost = tuple[float, float]
"""Seconds and peak megabytes."""

FEATURES = {  # a command and a library call, in a folder that `benchmarks.inputs` has filled
    "read a talk": ("inspect talk.eaf --json", "read('talk.eaf')"),
    "align a talk": ("align ja.tsv en.tsv -o new.json", "aligned(read('ja.tsv', 'en.tsv'))"),
    "export a talk": ("export talk.json -o new.xlsx", "write(read('talk.json'), 'new.xlsx')"),
    "count effort": ("effort naive.json talk.json", "count_effort(read('naive.json'), read('talk.json'))"),
    "align a folder": ("align talks -o new", None),
    "import a folder": ("import new.hubalign talks", "open_project('new.hubalign', True).add('talks')"),
    "list talks": ("talks corpus.hubalign", "open_project('corpus.hubalign').talks()"),
    "export a project": ("export corpus.hubalign --format tmx -o new", None),
    "report": ("report corpus.hubalign -o new.html", "open_project('corpus.hubalign').report()"),
    "log": ("log corpus.hubalign -o new.csv", "open_project('corpus.hubalign').log()"),
    "compare aligners": ("compare corpus.hubalign", None),
    "train": ("train copy.hubalign", None),
    "hand out": ("hand-out copy.hubalign * --to Aiko -o new.hubalign", None),
    "merge": ("merge empty.hubalign corpus.hubalign", None),
    "add a glossary": ("glossary terms.tsv -o copy.hubalign", None),
    "suggest from rows": (
        "lexicon suggest --aligned pairs.tsv --words words.txt",
        "open_project('corpus.hubalign').suggest()",
    ),
    "suggest from text": ("lexicon suggest ja.txt en.txt --words words.txt", None),
    "evaluate the lexicon": ("lexicon evaluate ja.txt en.txt --method centering --splits 1", None),
}
_CALL = """
import os, sys, time
from hubalign import *
os.chdir(sys.argv[1])
exec(sys.argv[3])
os.chdir(sys.argv[2])
start = sum(os.times()[2:4]) + time.process_time()
exec(sys.argv[3])
open("new.seconds", "w").write(str(sum(os.times()[2:4]) + time.process_time() - start))
"""
_WINDOW = """
import json, pathlib, sys
from benchmarks.window import table
pathlib.Path(sys.argv[1]).write_text(json.dumps(table(*map(int, sys.argv[2:]))))
"""


def line(feature: str, way: str, usual: Cost, large: Cost) -> None:
    """Print a row of the table, and note a missed target."""
    if missed := large[0] > MOST_TIME * usual[0] or large[1] > MOST_MEMORY * usual[1]:
        report.missed.append(feature)
    times = f"{usual[0]:.3g} | {large[0]:.3g} | {large[0] / usual[0]:.1f}"
    print(f"| {feature} | {way} | {times} | {usual[1]:.0f} | {large[1]:.0f} |" + " MISSED" * missed, flush=True)


def measure(feature: str, tiny: Path, folders: list[Path], repeats: int) -> None:
    """Time one feature through each interface, on each folder of inputs."""
    command, call = FEATURES[feature]

    def by_command(folder: Path) -> Cost:
        _reset(folder)
        with contextlib.chdir(folder):
            return report.python("-m", "hubalign", *command.split(), processor=True)

    def by_library(folder: Path) -> Cost:
        _reset(tiny, folder)
        _, memory = report.python("-c", _CALL, tiny, folder, call)
        return float((folder / "new.seconds").read_text()), memory

    for way, cost in (("command", by_command), ("library", by_library))[: 2 if call else 1]:
        line(feature, way, *(min(cost(folder) for _ in range(repeats)) for folder in folders))


def window(results: Path, talks: int, repeats: int) -> None:
    """It needs a screen, such as Xvfb's."""

    def costs(rows: int) -> dict[str, Cost]:
        report.python("-c", _WINDOW, results, rows, talks)
        return {name: (seconds, memory) for name, (seconds, memory) in json.loads(results.read_text()).items()}

    usual, large = ([costs(rows) for _ in range(repeats)] for rows in (ROWS, 10 * ROWS))
    for name in usual[0]:
        line(name, "window", min(each[name] for each in usual), min(each[name] for each in large))


def _reset(*folders: Path) -> None:
    for folder in folders:
        for path in folder.glob("new*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copy(folder / "corpus.hubalign", folder / "copy.hubalign")
        shutil.copy(folder / "blank.hubalign", folder / "empty.hubalign")


def main() -> None:
    """Measure the features that are named, or all."""
    names = [*FEATURES, "window"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(names))
    parser.add_argument("--talks", type=int, default=20, help="in the usual corpus (default: 20)")
    parser.add_argument("--repeats", type=int, default=2, help="of which the best counts (default: 2)")
    options = parser.parse_args()
    if unknown := set(options.features) - set(names):
        parser.error(f"there is no feature {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        tiny, *folders = (Path(scratch, name) for name in ("tiny", "usual", "large"))
        for folder, rows, talks in (
            (tiny, ROWS, 1),
            (folders[0], ROWS, options.talks),
            (folders[1], 10 * ROWS, 10 * options.talks),
        ):
            report.python("-m", "benchmarks.inputs", folder, rows, talks)
        print("| feature | through | usual, s | ten times, s | growth | usual, MB | ten times, MB |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for feature in options.features or names:
            if feature in FEATURES:
                measure(feature, tiny, folders, options.repeats)
            else:
                window(tiny / "window.json", options.talks, options.repeats)
    sys.exit(bool(report.missed))


if __name__ == "__main__":
    main()
