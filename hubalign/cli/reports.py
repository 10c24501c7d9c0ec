"""The commands that count work."""

import json
from argparse import ArgumentTypeError, Namespace
from datetime import date
from pathlib import Path

from hubalign.cli import common, conversion
from hubalign.formats.output import protect, write_bytes
from hubalign.model import HubalignError
from hubalign.model.methods import METHODS

_LARGE = 20_000  # rows that repay starting a process on each core


def add(commands: common.Commands) -> None:
    """Add `effort`, `report`, `log` and `compare`."""
    count = common.command(commands, "effort", effort, "count the work from an alignment to a reference")
    for name in ("alignment", "reference"):
        count.add_argument(name, type=Path, metavar=name.upper(), help="an aligned file, or a folder of them")
    count.add_argument("--json", action="store_true", help="print JSON")
    conversion.add_texts(count)

    write = common.command(commands, "report", report, "write a project's effort report")
    common.add_project(write)
    common.add_output(write, "an .html, .xlsx or .csv file")
    for name, end in (("--since", "first"), ("--until", "last")):
        write.add_argument(name, type=_day, metavar="YYYY-MM-DD", help=f"the {end} day to count, in local time")
    write.add_argument("--table", default="effort", help="which of the workbook's sheets a CSV holds (default: effort)")
    meaning = "how much of a gap between signs of work counts as work (default: the project's limit, or else 120)"
    write.add_argument("--idle", type=float, metavar="SECONDS", help=meaning)

    raw = common.command(commands, "log", log, "write a project's raw edit log")
    common.add_project(raw)
    common.add_output(raw, "a .csv file")

    table = common.command(commands, "compare", compare, "compare aligners by the work that they leave")
    table.add_argument("corrected", type=Path, metavar="CORRECTED", help="a project, an aligned file or a folder")
    meaning = "another tool's output: a folder with a file for each talk, or one file for one talk"
    table.add_argument("others", metavar="[NAME=]PATH", nargs="*", help=meaning)
    meaning = "a method to set against naive; may be repeated (default: length, lexical and timed)"
    table.add_argument("--method", choices=METHODS, action="append", default=[], help=meaning)
    table.add_argument("--json", action="store_true", help="print JSON")
    common.add_output(table, "a .csv or .xlsx file to write as well", False)
    common.add_scheduler(table)


def effort(options: Namespace) -> None:
    """Run `hubalign effort`."""
    from hubalign.services.comparison import compare

    figures = compare(options.alignment, options.reference, options.texts).figures()
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name:<10}{value:>10}" if isinstance(value, int) else f"{name:<10}{value:>10.3f}")


def report(options: Namespace) -> None:
    """Run `hubalign report`."""
    from hubalign.report import export_report

    export_report(
        options.project,
        options.output,
        options.since,
        options.until,
        common.progress(),
        options.table,
        idle_seconds=options.idle,
    )


def log(options: Namespace) -> None:
    """Run `hubalign log`."""
    from hubalign.report import export_log

    export_log(options.project, options.output, common.progress())


def compare(options: Namespace) -> None:
    """Run `hubalign compare`."""
    from hubalign.jobs import executors
    from hubalign.report import aligners
    from hubalign.services import comparison

    others = dict(map(_named, options.others))
    if len(others) < len(options.others):
        raise HubalignError("Two of the other tools have the same name. Name them as NAME=PATH.")
    if options.output:
        protect(comparison.input_files([options.corrected, *others.values()]), options.output)
    encode = aligners.encoder(options.output) if options.output else None
    talks = comparison.references(options.corrected)
    large = sum(len(talk.links) for talk in talks.values()) > _LARGE and "embedding" not in options.method
    with executors.executor(options.scheduler, large) as executor:
        table = aligners.table(comparison.scores(talks, others, options.method, executor, common.progress()))
    if encode:
        write_bytes(options.output, encode(table))
    if options.json:
        print(table.to_json(orient="records", force_ascii=False))
    else:
        common.print_table(aligners.to_cells(table))
    common.say(aligners.signature())


def _named(given: str) -> tuple[str, Path]:
    name, _, path = given.partition("=")
    if name and path and not Path(given).exists():
        return name, Path(path)
    return Path(given).resolve().stem, Path(given)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2026-04-01") from None
