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
from hubalign.cli import alignment, conversion, lexicon, reports, teams, window
from hubalign.model import HubalignError


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="hubalign",
        description="Align a speech with its interpretation, correct the rows, and count the work. "
        "With no command, it opens the window.",
    )
    top.add_argument("--version", action="version", version=f"hubalign {__version__}")
    top.set_defaults(run=window.run, project=None, demo=False)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for topic in (window, alignment, conversion, reports, teams, lexicon):
        topic.add(commands)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe would otherwise refuse Japanese.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        options.run(options)
    except HubalignError as error:
        print(f"hubalign: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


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
