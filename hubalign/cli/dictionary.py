"""The command that lists, adds and fetches dictionaries."""

import argparse
from pathlib import Path

from hubalign.cli import common


def add(commands: common.Commands) -> None:
    """Add `dictionary` and its actions to the parser."""
    parser = common.command(commands, "dictionary", _list, "list the dictionaries, or add or update one")
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    common.command(actions, "list", _list, "show which edition of each dictionary is in use")
    adding = common.command(actions, "add", _add, "add or update JMdict from its own XML file")
    adding.add_argument("file", type=Path, metavar="FILE", help="JMdict_e or JMdict_e.gz")
    fetching = common.command(actions, "fetch", _fetch, "download the current JMdict from its makers, and add it")
    fetching.add_argument("--url", help="another address to download it from")


def _list(_options: argparse.Namespace) -> None:
    from hubalign.languages import DICTIONARIES
    from hubalign.languages.dictionaries import installation

    for dictionary in DICTIONARIES:
        languages = "-".join(dictionary.languages)
        if edition := dictionary.edition():
            print(f"{dictionary.title} ({languages}): {edition.path or 'installed with hubalign'}")
        else:
            print(f"{dictionary.name} ({languages}): missing")
            print(installation.missing_dictionary(*dictionary.languages))
        print(dictionary.credit)


def _add(options: argparse.Namespace) -> None:
    from hubalign.languages.dictionaries.installation import add_dictionary

    print(f"Now using {add_dictionary(options.file, progress=common.progress())}.")


def _fetch(options: argparse.Namespace) -> None:
    from hubalign.languages.dictionaries.installation import fetch_dictionary

    print(f"Now using {fetch_dictionary(url=options.url, progress=common.progress())}.")
