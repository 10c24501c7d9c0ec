"""The `hubalign` command: argument parsing and printing, nothing else.

Each module here adds its commands to the parser. A command imports what it needs when it runs, so that none waits for
another's libraries.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from hubalign import __version__
from hubalign.cli import alignment, conversion, dictionary, lexicon, reports, talks, teams, window, words
from hubalign.cli.common import say
from hubalign.model import HubalignError
from hubalign.model.errors import file_error


def parser() -> argparse.ArgumentParser:
    """The parser for all commands."""
    top = argparse.ArgumentParser(
        prog="hubalign",
        description="Align a speech with its interpretation, correct the rows, and count the work. "
        "With no command, it opens the window.",
    )
    top.add_argument("--version", action="version", version=f"hubalign {__version__}")
    top.set_defaults(run=window.run, project=None, demo=False)
    commands = top.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for topic in (window, alignment, conversion, reports, talks, teams, words, lexicon, dictionary):
        topic.add(commands)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Gives its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe would otherwise refuse Japanese.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        _run(options)
        if sys.stdout:
            sys.stdout.flush()
    except HubalignError as error:
        say(f"hubalign: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.filename is not None:
            say(f"hubalign: {file_error(Path(error.filename), error)}")
            return 1
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it ends
        if not isinstance(error, BrokenPipeError):  # with that, a reader such as `head` has only had enough
            say(f"hubalign: {file_error(Path('the output'), error)}")
            return 1
    return 0


def _run(options: argparse.Namespace) -> None:
    """A command that changes a project leaves a backup from before it, and one from after it."""
    if (project := _changed_project(options)) is None:
        options.run(options)
        return
    from hubalign.storage import backups

    with backups.around(project) as failures:
        options.run(options)
    for failure in failures:
        say(f"hubalign: no backup was made: {failure}")


def _changed_project(options: argparse.Namespace) -> Path | None:
    changing = {
        "import": not getattr(options, "dry_run", False),
        "talks": any(getattr(options, name, None) is not None for name in talks.SETTABLE),
        "conflicts": getattr(options, "keep", None) is not None,
        **dict.fromkeys(("hand-out", "merge", "train", "rename", "swap-sides", "remove", "restore", "replace"), True),
    }
    if options.command == "glossary":
        return Path(options.output)
    return Path(options.project) if changing.get(options.command) else None


def program() -> int:
    """As `main`, for a process of its own. Seeking garbage among the libraries' objects would slow a short run."""
    gc.set_threshold(1_000_000, 20, 100)
    status = main()
    if "torch" not in sys.modules:  # its extensions print pages of warnings if they are not collected
        gc.freeze()
    return status


def launcher() -> int:
    """`hubalign-window [PROJECT]`, for shortcuts and "Open with". On Windows it opens no console."""
    if sys.stderr:
        return main(["open", *sys.argv[1:]] if sys.argv[1:] else [])
    from hubalign.gui import app  # with nowhere to print, the window itself must say what is wrong with a project

    return app.start(Path(sys.argv[1]) if sys.argv[1:] else None, False).exec()
