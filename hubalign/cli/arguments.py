"""The commands and their options. Each names the function in `commands` that runs it."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from hubalign import __version__
from hubalign.model.methods import LEXICON_METHODS, METHODS


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="hubalign",
        description="Align a speech with its interpretation, correct the rows, and count the work. "
        "With no command, it opens the window.",
    )
    top.add_argument("--version", action="version", version=f"hubalign {__version__}")
    top.set_defaults(run="window", project=None, demo=False)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        added.set_defaults(run=run)
        return added

    command("open", "window", "open a project in the window").add_argument("project", type=Path, metavar="PROJECT")
    command("demo", "window", "open the window on an invented talk").set_defaults(demo=True)

    align = command("align", "align", "align two transcripts, a bitext file, or each bitext file in a folder")
    align.add_argument("source", type=Path, metavar="SOURCE")
    align.add_argument("target", type=Path, metavar="TARGET", nargs="?")
    _output(align, "a .json file, or a folder for a folder (default: standard output)", required=False)
    _aligning(align)

    effort = command("effort", "effort", "count the work from an alignment to a reference")
    for name in ("alignment", "reference"):
        effort.add_argument(name, type=Path, metavar=name.upper(), help="a bitext file, or a folder of them")
    inspect = command("inspect", "inspect", "show what the reader finds in a file, before sentence cutting")
    inspect.add_argument("file", type=Path, metavar="FILE")
    for each in (effort, inspect):
        each.add_argument("--json", action="store_true", help="print JSON")

    add = command("import", "import_talks", "add talks to a project, creating it if need be")
    add.add_argument("project", type=Path, metavar="PROJECT")
    add.add_argument("paths", type=Path, metavar="PATH", nargs="+", help="two transcripts, or bitext files and folders")
    add.add_argument("--corrected", action="store_true", help="the files' links are finished work")
    add.add_argument("--name", help="for a talk made of two transcripts (default: from the file names)")
    _aligning(add)

    export = command("export", "export", "write a project's talks, or an aligned file, in another format")
    export.add_argument("input", type=Path, metavar="INPUT")
    _output(export, "a file whose ending picks the format or, with --format and a project, a folder")
    export.add_argument("--format", choices=["json"], help="write one file for each talk")

    report = command("report", "report", "write a project's effort report")
    report.add_argument("project", type=Path, metavar="PROJECT")
    _output(report, "an .html, .xlsx or .csv file")

    lexicon = commands.add_parser("lexicon", help="find word pairs").add_subparsers(metavar="COMMAND", required=True)
    suggest = lexicon.add_parser("suggest", help="rank translations for given words")
    suggest.set_defaults(run="suggest")
    suggest.add_argument(
        "texts", type=Path, metavar="TEXT", nargs="*", help="source and target text, a sentence a line"
    )
    suggest.add_argument("--aligned", type=Path, metavar="PAIRS.tsv", help="sentence pairs: source, tab, target")
    suggest.add_argument("--seed", type=Path, metavar="S.tsv", help="word pairs to use in place of the dictionary")
    suggest.add_argument("--words", type=Path, metavar="W.txt", required=True, help="source words, one a line")
    suggest.add_argument("--dev", type=Path, metavar="D.tsv", help="word pairs whose source words give the centroid")
    suggest.add_argument(
        "--top", type=_positive, default=10, metavar="K", help="candidates for each word (default: 10)"
    )
    suggest.add_argument("--method", choices=LEXICON_METHODS, default="best", help=_described(LEXICON_METHODS))
    _output(suggest, "a .tsv file (default: standard output)", required=False)
    _languages(suggest)
    return top


def _output(command: argparse.ArgumentParser, meaning: str, required: bool = True) -> None:
    command.add_argument("-o", "--output", type=Path, metavar="OUT", required=required, help=meaning)


def _aligning(command: argparse.ArgumentParser) -> None:
    default = " (default: timed where there are times, else lexical)"
    command.add_argument("--method", choices=METHODS, help=_described(METHODS) + default)
    command.add_argument("--presegmented", action="store_true", help="keep the files' own lines or units as sentences")
    _languages(command)


def _languages(command: argparse.ArgumentParser) -> None:
    for side in ("source", "target"):
        command.add_argument(f"--{side}-lang", metavar="CODE", help="such as ja or en (default: detected)")


def _described(methods: Mapping[str, str]) -> str:
    return "; ".join(f"{name}: {meaning}" for name, meaning in methods.items())


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
