"""A project's talks as files."""

import re
from pathlib import Path

from hubalign.formats import write_bitext
from hubalign.formats.files import make_folder
from hubalign.model import Progress, quiet
from hubalign.project import talks
from hubalign.project.editor import Editor
from hubalign.project.store import Project


def export_talks(path: Path, folder: Path, ending: str = ".json", progress: Progress = quiet) -> None:
    """One file for each talk, with its rows as they are now."""
    with Project(path) as project:
        make_folder(folder)
        listed, taken = talks.listed(project), set[str]()
        for talk in listed:
            progress("Exporting", len(taken) / len(listed))
            name = file_name(talk.name)
            while name.casefold() in taken:  # Windows and macOS take names that differ in case for one
                name += "_"
            taken.add(name.casefold())
            write_bitext(Editor(project, talk.id).bitext, folder / (name + ending))


def file_name(talk_name: str) -> str:
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", talk_name)[:200]
