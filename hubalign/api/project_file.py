"""A project, as a script sees it."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hubalign import report
from hubalign.formats import ReadOptions
from hubalign.formats.pairing import file_pairing
from hubalign.model import AlignedBitext, HubalignError, Side, WordPair
from hubalign.model.transcript import FieldValue
from hubalign.services import metadata, talk_changes, talks
from hubalign.services.files import imports
from hubalign.services.files.batch_alignment import AlignOptions
from hubalign.services.lexicon import word_pairs
from hubalign.services.metadata import Owner
from hubalign.services.open_version import OpenVersion
from hubalign.storage import backups
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd

Where = str | PathLike[str]


def open_project(path: Where, create: bool = False) -> "ProjectFile":
    """The project at a path, which is made first if it is missing and `create` is set."""
    Project(Path(path), create).close()
    return ProjectFile(Path(path).absolute())


@dataclass(frozen=True)
class ProjectFile:
    """A project. Each call reads the file as it is then, so nothing needs closing, and a window may have it open."""

    path: Path

    def add(
        self,
        *paths: Where,
        method: str | None = None,
        corrected: bool = False,
        replace: bool = False,
        source_lang: str | None = None,
        target_lang: str | None = None,
        encoding: str | None = None,
    ) -> list[str]:
        """Import files as `hubalign import` does. Gives the new talks' names. In a batch, a bad file is a warning."""
        reading = ReadOptions(source_lang, target_lang, encoding=encoding)
        found = file_pairing.find([Path(each) for each in paths], reading)
        with self._backed_up():
            outcome = imports.import_talks(self.path, found, AlignOptions(method, reading, corrected), replace=replace)
        if outcome.failed and len(found.sources) == 1 and not outcome.done:
            raise outcome.failed[0]
        warn([*outcome.notes, *outcome.failed])
        return outcome.done

    def talks(self, removed: bool = False) -> "pd.DataFrame":
        """A line for each version of each talk, or for each removed one. `counts` marks the version that counts."""
        with Project(self.path) as project:
            listed = talks.listed(project, removed)
        counting = set(talks.counting(listed))
        columns = ["name", "status", "assignee", "rows", "confirmed", "method", "speech", "interpreter", "counts"]
        lines = (
            [
                each.name,
                str(each.status),
                each.assignee,
                each.rows,
                each.confirmed,
                each.method,
                each.speech,
                each.interpreter,
                each in counting,
            ]
            for each in listed
        )
        return frame(lines, columns)

    def talk(self, name: str, corrected: bool = True) -> AlignedBitext:
        """A talk as it stands, or as it was before anybody corrected it."""
        with Project(self.path) as project:
            version = OpenVersion(project, _id(project, name))
        return version.bitext.with_links(list(version.links)) if corrected else version.start

    def rename(self, name: str, new_name: str) -> None:
        """Give a talk another name."""
        with self._changing() as project:
            talk_changes.rename(project, _id(project, name), new_name)

    def swap_sides(self, name: str) -> None:
        """Make a talk's interpreter its speaker, and the reverse."""
        with self._changing() as project:
            talk_changes.swap_sides(project, _id(project, name))

    def remove(self, name: str) -> None:
        """Take a talk out of the project, until it is restored."""
        with self._changing() as project:
            talk_changes.remove(project, _id(project, name))

    def restore(self, name: str) -> None:
        """Bring a removed talk back."""
        with self._changing() as project:
            talk_changes.restore(project, talks.named(project, [name], removed=True)[0].id)

    def replace_transcript(self, name: str, source: Where | None = None, target: Where | None = None) -> list[str]:
        """Put corrected files in the place of a talk's transcripts. Says what changed, and what did not carry over."""
        files = {side: Path(file) for side, file in zip(Side, (source, target), strict=True) if file is not None}
        if not files:
            raise HubalignError("Name the corrected file with `source` or `target`.")
        with self._changing() as project:
            return list(talk_changes.replace_transcripts(self.path, _id(project, name), files).notes())

    def set_fields(self, name: str, fields: Mapping[str, FieldValue | None], of: str = "talk") -> None:
        """Set metadata on a talk, or with `of` on its "speech" or its "interpreter". None removes a field."""
        if of not in list(Owner):
            raise HubalignError(f"Fields belong to one of: {', '.join(Owner)}.")
        if bad := [
            field
            for field, value in fields.items()
            if not (isinstance(field, str) and isinstance(value, FieldValue | None))
        ]:
            raise HubalignError(
                f"The field {bad[0]!r} must have a text for its name, and a text or a number for its value."
            )
        with self._changing() as project:
            (version,) = talks.named(project, [name])
            keys = {Owner.TALK: version.talk, Owner.SPEECH: version.speech, Owner.INTERPRETER: version.interpreter}
            if not keys[Owner(of)]:
                raise HubalignError(f"{name} has no interpreter yet. Set its field 'interpreter' first.")
            metadata.set_fields(project, Owner(of), keys[Owner(of)], fields)

    def report(self, since: date | None = None, until: date | None = None) -> "dict[str, pd.DataFrame]":
        """The effort report's tables, by name."""
        return report.read_tables(self.path, since, until)

    def log(self) -> "pd.DataFrame":
        """Every edit."""
        return report.read_log(self.path)

    def glossary(self) -> "pd.DataFrame":
        """The accepted word pairs."""
        with Project(self.path) as project:
            return frame(word_pairs.glossary(project), WordPair._fields)

    def suggest(self, method: str = "best") -> "pd.DataFrame":
        """Word pairs that the dictionary lacks, the most useful first."""
        from hubalign.services.lexicon import extraction  # slow to import

        found = extraction.extract(self.path, method)
        warn([found.message] if found.message else [])
        lines = ([*each.pair, each.score, " ".join(map(str, each.evidence))] for each in found.suggestions)
        return frame(lines, [*WordPair._fields, "score", "evidence"])

    @contextmanager
    def _backed_up(self) -> Iterator[None]:
        with backups.around(self.path) as failures:
            yield
        warn(f"No backup was made: {failure}" for failure in failures)

    @contextmanager
    def _changing(self) -> Iterator[Project]:
        with self._backed_up(), Project(self.path) as project:
            yield project


def warn(notes: Iterable[object]) -> None:
    """Give each note as a Python warning, in the name of the script that called the library."""
    for note in notes:
        warnings.warn(str(note), stacklevel=3)


def frame(lines: Iterable[Sequence[Any]], columns: Sequence[str]) -> "pd.DataFrame":
    """A DataFrame. pandas is imported only now, since that is slow."""
    import pandas as pd

    return pd.DataFrame(list(lines), columns=list(columns))


def _id(project: Project, name: str) -> str:
    return talks.named(project, [name])[0].id
