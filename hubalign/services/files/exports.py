"""A project's talks as files."""

from collections.abc import Sequence
from pathlib import Path

from hubalign.formats import ExportOptions, registry, write_bitext
from hubalign.formats.output import make_folder, paths_in, protect
from hubalign.formats.writer import ExportResult
from hubalign.model import FileError, Progress, no_progress
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.storage import settings
from hubalign.storage.project import Project


def chosen(project: Project, names: Sequence[str] = (), all_versions: bool = False) -> list[Version]:
    """The versions to export: of each talk, or each that is named, the one that counts, under the talk's name.

    A name such as `talk (Ben)` is that very version's.
    """
    every = talks.listed(project)
    if names:
        named = talks.matching(project, names)
        groups = [[each for each in every if each.bitext == own.id] or [own] for own in named]
    else:
        groups = talks.by_talk(every)
    if all_versions:
        return list(dict.fromkeys(version for group in groups for version in group))
    first_names = {version.id: version.name for version in every}
    found = [(group, version) for group in groups for version in talks.counting(group)]
    return [each._replace(name=first_names.get(each.bitext, each.name)) if group[1:] else each for group, each in found]


def export_talk(
    project: Path, version: str, output: Path, export: ExportOptions, progress: Progress = no_progress
) -> ExportResult:
    """Write one version as it stands."""
    progress("Exporting", 0)
    with Project(project) as opened:
        return write_bitext(Editor(opened, version).bitext, output, export, [project, *settings.source_files(opened)])


def export_talks(
    project: Path,
    folder: Path,
    export: ExportOptions,
    names: Sequence[str] = (),
    progress: Progress = no_progress,
    all_versions: bool = False,
) -> ExportResult:
    """Write a file for each talk, in the version that counts. Versions that are named are written themselves."""
    with Project(project) as opened:
        listed = chosen(opened, names, all_versions)
        listed = [talk for talk in listed if talk.confirmed or not export.confirmed_only]
        if not listed:
            raise FileError(
                project, "no talk has a confirmed row" if export.confirmed_only else "the project has no talks"
            )
        paths = paths_in(folder, [talk.name for talk in listed], registry.BY_KEY[export.format or "json"].endings[0])
        inputs = {path.name: path for path in settings.source_files(opened) if path.parent == folder.resolve()}
        for path in paths:
            protect([inputs[path.name]] if path.name in inputs else [], path)
        make_folder(folder)
        left_out: dict[str, None] = {}
        for number, (talk, path) in enumerate(zip(listed, paths, strict=True)):
            progress("Exporting", number / len(listed))
            written = write_bitext(Editor(opened, talk.id).bitext, path, export, list(inputs.values()))
            left_out |= dict.fromkeys(written.left_out)
    return ExportResult([folder], list(left_out))
