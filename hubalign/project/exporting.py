"""A project's talks as files."""

import re
from pathlib import Path

from hubalign.formats import write_bitext
from hubalign.formats.files import make_folder
from hubalign.project import talks
from hubalign.project.editor import Editor
from hubalign.project.store import Project


def export_talks(project: Project, folder: Path, ending: str = ".json") -> list[Path]:
    """One file for each talk, with its rows as they are now."""
    make_folder(folder)
    paths: dict[str, Path] = {}
    for talk in talks.listed(project):
        name = file_name(talk.name)
        while name.casefold() in paths:  # Windows and macOS take names that differ in case for one
            name += "_"
        paths[name.casefold()] = path = folder / (name + ending)
        write_bitext(Editor(project, talk.id).bitext, path)
    return list(paths.values())


def file_name(talk_name: str) -> str:
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", talk_name)[:200]
