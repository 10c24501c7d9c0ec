"""The commands that count work."""

import json
from argparse import Namespace
from pathlib import Path

from hubalign.cli import common


def add(commands: common.Commands) -> None:
    count = common.command(commands, "effort", effort, "count the work from an alignment to a reference")
    for name in ("alignment", "reference"):
        count.add_argument(name, type=Path, metavar=name.upper(), help="an aligned file, or a folder of them")
    count.add_argument("--json", action="store_true", help="print JSON")
    write = common.command(commands, "report", report, "write a project's effort report")
    common.add_project(write)
    common.add_output(write, "an .html, .xlsx or .csv file")


def effort(options: Namespace) -> None:
    from hubalign.project.comparing import compare

    figures = compare(options.alignment, options.reference).figures()
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name:<10}{value:>10}" if isinstance(value, int) else f"{name:<10}{value:>10.3f}")


def report(options: Namespace) -> None:
    from hubalign.report import export_report

    export_report(options.project, options.output)
