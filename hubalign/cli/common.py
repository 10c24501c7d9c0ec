"""Options and printing that several commands share."""

import argparse
import atexit
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from hubalign.model import HubalignError, Progress

if TYPE_CHECKING:
    from tqdm import tqdm

    from hubalign.formats import ReadOptions

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Parser = argparse.ArgumentParser
_QUICK = 1  # seconds of work that need no progress bar


def command(commands: Commands, name: str, run: Callable[[argparse.Namespace], None], summary: str) -> Parser:
    """Add a command that `run` carries out. Gives its parser."""
    added = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
    added.set_defaults(run=run)
    return added


def add_project(parser: Parser) -> None:
    """Add the argument PROJECT."""
    parser.add_argument("project", type=Path, metavar="PROJECT")


def add_output(parser: Parser, meaning: str, required: bool = True) -> None:
    """Add -o, with `meaning` as its help."""
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", required=required, help=meaning)


def add_languages(parser: Parser) -> None:
    """Add --source-lang and --target-lang."""
    for side in ("source", "target"):
        parser.add_argument(f"--{side}-lang", metavar="CODE", help="such as ja or en (default: detected)")


def add_choice(parser: Parser) -> None:
    """Add the options that say how transcripts are read. `choice` collects them."""
    add_languages(parser)
    for side in ("source", "target"):
        meaning = "a tier, column or speaker, by name or number; repeat it for several (default: from the file)"
        parser.add_argument(f"--{side}-tier", metavar="NAME", action="append", default=[], help=meaning)
    parser.add_argument("--presegmented", action="store_true", help="keep the files' own lines or units as sentences")
    add_encoding(parser)


def add_encoding(parser: Parser) -> None:
    """Add --encoding."""
    meaning = "such as cp932 or cp1251; of several files, for those that are not in Unicode (default: detected)"
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help=meaning)


def _encoding(name: str) -> str:
    from hubalign.formats.input import codec_name

    try:
        return codec_name(name)
    except HubalignError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def choice(options: argparse.Namespace) -> "ReadOptions":
    """The options of `add_choice`, as the readers take them."""
    from hubalign.formats import ReadOptions

    return ReadOptions(
        source_language=options.source_lang,
        target_language=options.target_lang,
        source_tiers=options.source_tier,
        target_tiers=options.target_tier,
        presegmented=options.presegmented,
        encoding=options.encoding,
    )


def add_scheduler(parser: Parser) -> None:
    """Add --scheduler."""
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send the text to this Dask cluster, and work there")


def described(methods: Mapping[str, str]) -> str:
    """Names and their meanings, for a help text."""
    return "; ".join(f"{name}: {meaning}" for name, meaning in methods.items())


def positive(text: str) -> int:
    """An argument that must be a whole number above 0."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def emit(text: str, output: Path | None) -> None:
    """Write a result to a file or, without one, to standard output."""
    from hubalign.formats.output import write_bytes

    if output:
        write_bytes(output, text.encode())
    else:
        clear_progress()
        print(text, end="")


def print_table(lines: Sequence[Sequence[str]]) -> None:
    """Print cells: in columns on a terminal, and tab-separated for another program."""
    cells = [[re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", cell) for cell in line] for line in lines]
    widths = [min(max(map(_width, column)), 60) for column in zip(*cells, strict=True)]
    clear_progress()
    for line in cells:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        print("  ".join(padded).rstrip() if sys.stdout.isatty() else "\t".join(line))


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def say(message: object) -> None:
    """Tell the user something, on standard error."""
    clear_progress()
    print(message, file=sys.stderr)


def progress() -> Progress:
    """A progress bar on standard error, for work that takes more than a moment."""
    return _BAR.show


def clear_progress() -> None:
    """Take the progress bar off the terminal, before something else is printed."""
    _BAR.close()


class _ProgressBar:
    """A bar for each step of the work. Where standard error is not a terminal, only a first run's steps are named."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._step = ""

    def show(self, step: str, share: float) -> None:
        if share >= 1:
            self.close()
        elif step != self._step:
            self.close()
            self._step = step
            if "first run" in step:
                print(f"{step}…", file=sys.stderr)
            else:
                self._open(step, share)
        elif self._bar is not None:
            self._bar.update(share - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._step = None, ""

    def _open(self, step: str, share: float) -> None:
        from tqdm import tqdm

        layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
        self._bar = tqdm(desc=step, total=1, initial=share, bar_format=layout, delay=_QUICK, leave=False, disable=None)


_BAR = _ProgressBar()
atexit.register(clear_progress)
