"""What scripts need, as plain objects and DataFrames. docs/library.md has examples."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from hubalign import formats, report
from hubalign.formats import export_fields, file_pairing
from hubalign.model import AlignedBitext, Bitext, HubalignError, Side, Suggestion, WordPair
from hubalign.model.lag import LagBaseline
from hubalign.services import batch_alignment, comparison, imports, talks, word_pairs
from hubalign.services.editor import Editor
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd

Where = str | PathLike[str]


def read(
    source: Where,
    target: Where | None = None,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    source_tiers: Sequence[str] = (),
    target_tiers: Sequence[str] = (),
    presegmented: bool = False,
) -> Bitext:
    """Two transcripts, or one file that holds both sides and perhaps their links."""
    tiers = ([each] if isinstance(each, str) else each for each in (source_tiers, target_tiers))
    choice = formats.ReadOptions(source_lang, target_lang, next(tiers), next(tiers), presegmented)
    return file_pairing.TalkFiles("", tuple(Path(each) for each in (source, target) if each is not None)).read(choice)


def aligned(
    talk: Bitext, method: str | None = None, glossary: Mapping[str, str] | Iterable[tuple[str, str]] = ()
) -> AlignedBitext:
    """The talk with new links. The glossary's pairs are a source term and a target term."""
    from hubalign.align import Knowledge, align  # slow to import

    listed = glossary.items() if isinstance(glossary, Mapping) else glossary
    known = [WordPair.of(talk.source.language, term, talk.target.language, other) for term, other in listed]
    found = align(talk, method, Knowledge(known))
    for note in batch_alignment.notes(found, method):
        warnings.warn(note, stacklevel=2)
    return talk.with_links(found.links)


def write(talk: Bitext, path: Where, *, strip_tags: bool = False, confirmed_only: bool = False) -> list[str]:
    """In the format of the path's ending. Gives what that format could not hold."""
    return formats.write_bitext(talk, Path(path), formats.ExportOptions(None, strip_tags, confirmed_only)).left_out


def rows(talk: Bitext) -> "pd.DataFrame":
    """A line for each link. `lag` is absolute if the talk's offset is known, and otherwise from the talk's median."""
    talk = _linked(talk)
    clock, lines = LagBaseline.of(talk), []
    for link in talk.links:
        line: list[Any] = [export_fields.joined(talk, link, side) for side in Side]
        line += [*link.shape, link.confirmed, link.confidence, clock.lags(talk, link)[0]]
        for held in (talk.sentences(link, side) for side in Side):
            line += [held[0].start, held[-1].end] if held else [None, None]
        lines.append(line)
    counted = ["source", "target", "source_sentences", "target_sentences", "confirmed"]
    measured = ["confidence", "lag", "source_start", "source_end", "target_start", "target_end"]
    return _frame(lines, counted + measured).astype(dict.fromkeys(measured, float))


def count_effort(alignment: Bitext, reference: Bitext) -> dict[str, float]:
    """The figures of `hubalign effort`. The two may be cut into sentences differently."""
    return comparison.scored(_linked(alignment), _linked(reference)).figures()


def suggest(*aligned_talks: Bitext, method: str = "best") -> "pd.DataFrame":
    """Word pairs that the dictionary lacks, as the window would offer them for a project of these talks."""
    with TemporaryDirectory() as folder:
        with Project(path := Path(folder, "talks.hubalign"), create=True) as project:
            new = [talks.NewTalk(str(k), _linked(talk), "imported") for k, talk in enumerate(aligned_talks)]
            talks.add(project, new, "")
        return ProjectFile(path).suggest(method)


def open_project(path: Where, create: bool = False) -> "ProjectFile":
    Project(Path(path), create).close()
    return ProjectFile(Path(path).absolute())


@dataclass(frozen=True)
class ProjectFile:
    """Each call reads the file as it is then, so there is nothing to close, and a window may have it open."""

    path: Path

    def add(self, *paths: Where, method: str | None = None, corrected: bool = False) -> list[str]:
        """As `hubalign import`. Gives the new talks' names. In a batch, a bad file is a warning."""
        found = file_pairing.find([Path(each) for each in paths], formats.ReadOptions())
        outcome = imports.import_talks(self.path, found, batch_alignment.AlignOptions(method, corrected=corrected))
        for note in (*outcome.notes, *outcome.failed):
            warnings.warn(str(note), stacklevel=2)
        return outcome.done

    def talks(self) -> "pd.DataFrame":
        columns = ["name", "status", "assignee", "rows", "confirmed", "method", "speech"]
        with Project(self.path) as project:
            listed = talks.listed(project)
        lines = [[t.name, str(t.status), t.assignee, t.rows, t.confirmed, t.method, t.speech] for t in listed]
        return _frame(lines, columns)

    def talk(self, name: str, corrected: bool = True) -> AlignedBitext:
        """As it stands, or as it was before anybody corrected it."""
        with Project(self.path) as project:
            editor = Editor(project, talks.named(project, [name])[0].id)
        return editor.bitext.with_links(list(editor.links)) if corrected else editor.start

    def report(self, since: date | None = None, until: date | None = None) -> "dict[str, pd.DataFrame]":
        return report.read_tables(self.path, since, until)

    def log(self) -> "pd.DataFrame":
        return report.read_log(self.path)

    def glossary(self) -> "pd.DataFrame":
        """The accepted word pairs."""
        with Project(self.path) as project:
            return _frame(word_pairs.glossary(project), WordPair._fields)

    def suggest(self, method: str = "best") -> "pd.DataFrame":
        from hubalign.services import extraction  # slow to import

        found = extraction.extract(self.path, method)
        if found.message:
            warnings.warn(str(found.message), stacklevel=2)
        return _frame(map(_suggested, found.suggestions), [*WordPair._fields, "score", "evidence"])


def _suggested(suggestion: Suggestion) -> list[Any]:
    return [*suggestion.pair, suggestion.score, " ".join(map(str, suggestion.evidence))]


def _linked(talk: Bitext) -> AlignedBitext:
    if not isinstance(talk, AlignedBitext):
        raise HubalignError("The talk has no links. Align it first, with `hubalign.aligned`.")
    return talk


def _frame(lines: Iterable[Sequence[Any]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(lines), columns=list(columns))
