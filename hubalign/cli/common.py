"""Options and printing that several commands share."""

import argparse
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from hubalign.model import Progress

if TYPE_CHECKING:
    from hubalign.formats import ReadOptions

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Parser = argparse.ArgumentParser


def command(commands: Commands, name: str, run: Callable[[argparse.Namespace], None], summary: str) -> Parser:
    added = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
    added.set_defaults(run=run)
    return added


def add_project(parser: Parser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")


def add_output(parser: Parser, meaning: str, required: bool = True) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", required=required, help=meaning)


def add_languages(parser: Parser) -> None:
    for side in ("source", "target"):
        parser.add_argument(f"--{side}-lang", metavar="CODE", help="such as ja or en (default: detected)")


def add_choice(parser: Parser) -> None:
    add_languages(parser)
    for side in ("source", "target"):
        meaning = "a tier, column or speaker, by name or number; repeat it for several (default: from the file)"
        parser.add_argument(f"--{side}-tier", metavar="NAME", action="append", default=[], help=meaning)
    parser.add_argument("--presegmented", action="store_true", help="keep the files' own lines or units as sentences")


def choice(options: argparse.Namespace) -> "ReadOptions":
    from hubalign.formats import ReadOptions

    return ReadOptions(
        options.source_lang, options.target_lang, options.source_tier, options.target_tier, options.presegmented
    )


def add_scheduler(parser: Parser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send the text to this Dask cluster, and work there")


def described(methods: Mapping[str, str]) -> str:
    return "; ".join(f"{name}: {meaning}" for name, meaning in methods.items())


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def emit(text: str, output: Path | None) -> None:
    from hubalign.formats.output import write_bytes

    if output:
        write_bytes(output, text.encode())
    else:
        print(text, end="")


def print_table(lines: Sequence[Sequence[str]]) -> None:
    """In columns on a terminal, and tab-separated for another program."""
    cells = [[re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", cell) for cell in line] for line in lines]
    widths = [min(max(map(_width, column)), 60) for column in zip(*cells, strict=True)]
    for line in cells:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        print("  ".join(padded).rstrip() if sys.stdout.isatty() else "\t".join(line))


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def say(message: object) -> None:
    print(message, file=sys.stderr)


def progress() -> Progress:
    """Silent for quick work. After that it names each new step, and says how far it is every few seconds."""
    due, said = time.monotonic() + 1.5, set[str]()

    def report(doing: str, share: float) -> None:
        nonlocal due
        if share < 1 and (time.monotonic() > due or (doing not in said and (said or "first run" in doing))):
            said.add(doing)
            due = time.monotonic() + 3
            say(f"{doing}… {share:.0%}" if share else f"{doing}…")

    return report
