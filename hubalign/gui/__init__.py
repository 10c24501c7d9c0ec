"""The window: the only package that imports Qt. This module does not, so that it can say what Qt lacks."""

from pathlib import Path

from hubalign.gui import linux
from hubalign.model import HubalignError


def run(project: Path | None = None, demo: bool = False) -> None:
    """Open the window, on a project or the demo, and return when it is closed."""
    if project is not None:
        from hubalign.services import upgrade
        from hubalign.storage.project import Project

        if not upgrade.is_needed(project):  # that is left to the window, which shows its progress
            Project(project).close()  # a bad file is reported where the command was typed
    if problem := linux.problem():
        raise HubalignError(problem)
    from hubalign.gui import app

    app.start(project, demo).exec()
