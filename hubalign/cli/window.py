"""The commands that open the window."""

from argparse import Namespace

from hubalign.cli import common


def add(commands: common.Commands) -> None:
    """Add `open` and `demo` to the command line."""
    common.add_project(common.command(commands, "open", run, "open a project in the window"))
    common.command(commands, "demo", run, "open the window on an invented talk").set_defaults(demo=True)


def run(options: Namespace) -> None:
    """Open the window."""
    from hubalign import gui

    gui.run(options.project, options.demo)
