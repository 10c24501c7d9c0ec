"""The library's functions for single talks."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from hubalign import formats
from hubalign.api.project_file import ProjectFile, Where, frame, warn
from hubalign.formats import export_fields
from hubalign.formats.pairing import file_pairing
from hubalign.formats.reader import Reader
from hubalign.model import AlignedBitext, Bitext, FileError, HubalignError, Side, WordPair
from hubalign.model.lag import LagBaseline
from hubalign.services import comparison, talks
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd


def read(
    source: Where,
    target: Where | None = None,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    source_tiers: Sequence[str] = (),
    target_tiers: Sequence[str] = (),
    presegmented: bool = False,
    encoding: str | None = None,
) -> Bitext:
    """Read two transcripts, or one file that holds both sides and perhaps their links."""
    tiers = ([each] if isinstance(each, str) else each for each in (source_tiers, target_tiers))
    choice = formats.ReadOptions(source_lang, target_lang, next(tiers), next(tiers), presegmented, encoding=encoding)
    files, problems = (
        file_pairing.TalkFiles("", tuple(Path(each) for each in (source, target) if each is not None)),
        list[FileError](),
    )
    talk = files.read_with(Reader(choice, problems.append))
    warn(problems)
    return talk


def aligned(
    talk: Bitext, method: str | None = None, glossary: Mapping[str, str] | Iterable[tuple[str, str]] = ()
) -> AlignedBitext:
    """The talk with new links. The glossary's pairs are a source term and a target term."""
    from hubalign.align import Knowledge, align  # slow to import

    listed = glossary.items() if isinstance(glossary, Mapping) else glossary
    known = [WordPair.of(talk.source.language, term, talk.target.language, other) for term, other in listed]
    found = align(talk, method, Knowledge(known))
    warn(found.warnings)
    return talk.with_links(found.links)


def write(talk: Bitext, path: Where, *, strip_tags: bool = False, confirmed_only: bool = False) -> list[str]:
    """Write a talk in the format of the path's ending. Gives what that format could not hold."""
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
    return frame(lines, counted + measured).astype(dict.fromkeys(measured, float))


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


def _linked(talk: Bitext) -> AlignedBitext:
    if not isinstance(talk, AlignedBitext):
        raise HubalignError("The talk has no links. Align it first, with `hubalign.aligned`.")
    return talk
