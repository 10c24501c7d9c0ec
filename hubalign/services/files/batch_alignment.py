"""Aligning many talks: on all cores or a cluster, past bad files, and onward from an interruption."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign import __version__
from hubalign.formats import ExportOptions, ReadOptions, read_glossary, registry, write_bitext
from hubalign.formats.input import InputFile, is_unicode
from hubalign.formats.output import make_folder, paths_in, protect
from hubalign.formats.pairing import file_pairing
from hubalign.formats.pairing.file_pairing import TalkFiles
from hubalign.formats.reader import Reader
from hubalign.formats.writer import ExportResult
from hubalign.jobs import executors
from hubalign.model import AlignedBitext, Bitext, FileError, Link, Progress, RowState, WordPair, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.services.talks import NewTalk
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest

if TYPE_CHECKING:
    from hubalign.align import Alignment, Knowledge

_LARGE = 4 * 2**20  # bytes of input that repay starting a process on each core
_JOURNAL = ".hubalign-unfinished"


@dataclass(frozen=True)
class AlignOptions:
    """How talks are read and aligned."""

    method: str | None = None
    choice: ReadOptions = field(default_factory=ReadOptions)
    corrected: bool = False
    """The files' links are finished work, and the aligner supplies the start."""
    glossary: Path | None = None
    model: str | None = None
    """For the `embedding` method."""
    scheduler: str | None = None


@dataclass
class BatchResult:
    """What became of each talk, and what the user should be told."""

    done: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Talks that were there already."""
    notes: list[str] = field(default_factory=list)
    failed: list[FileError] = field(default_factory=list)

    @classmethod
    def of(cls, found: file_pairing.FoundTalks) -> "BatchResult":
        """The result so far, when the files have been paired."""
        unpaired = [f"{path}: no other side was found for it" for path in found.unpaired]
        return cls(notes=[*found.notes, *unpaired], failed=[*found.failed])

    def warn(self, problem: FileError) -> None:
        """Add a reader's warning to the notes, once, though a speech is read for each of its renditions."""
        if str(problem) not in self.notes:
            self.notes.append(str(problem))


def aligned(
    sources: Sequence[TalkFiles],
    options: AlignOptions,
    outcome: BatchResult,
    project: Path | None = None,
    progress: Progress = no_progress,
    afresh: bool = True,
    skip: Callable[[TalkFiles, Bitext], bool] = lambda _source, _bitext: False,
) -> Iterator[tuple[TalkFiles, NewTalk]]:
    """Each talk with its starting alignment, in order.

    Files are read here, so a cluster needs no access to them. Their errors go into `outcome`, but a talk that is alone
    raises its own. Unless `afresh`, links that a file has are kept.
    """
    from hubalign import align  # slow to import, and the window imports this module
    from hubalign.services import training

    knowledge = align.Knowledge(encoder=options.model)
    if project and project.exists():
        with Project(project) as opened:
            knowledge = replace(training.knowledge(opened), encoder=options.model)
    glossaries: dict[tuple[str, str], list[WordPair]] = {}

    def read() -> Iterator[tuple[TalkFiles, Bitext, "Knowledge"]]:
        for source in sources:
            try:
                reader = Reader(options.choice, outcome.warn, among_others=len(sources) > 1)
                bitext = source.read_with(reader, options.corrected)
            except FileError as error:
                if len(sources) == 1 and not outcome.failed:
                    raise
                outcome.failed.append(error)
                continue
            if skip(source, bitext):
                outcome.skipped.append(source.name)
                continue
            if (languages := (bitext.source.language, bitext.target.language)) not in glossaries:
                glossaries[languages] = _glossary(options, languages, outcome)
            yield source, bitext, replace(knowledge, glossary=[*knowledge.glossary, *glossaries[languages]])

    size = sum(path.stat().st_size for source in sources for path in source.paths if path.is_file())
    large = len(sources) > 1 and size > _LARGE and options.method != "embedding"  # an encoder uses all cores itself
    talks, jobs = tee(read())
    with align.first_run_notices(progress), executors.executor(options.scheduler, large) as executor:
        work = partial(_align, options.method, afresh or options.corrected)
        found = executors.ordered_map(executor, work, ((bitext, known) for _, bitext, known in jobs))
        for number, (start, (source, bitext, _)) in enumerate(zip(found, talks, strict=True), 1):
            progress("Aligning", (number + len(outcome.skipped) + len(outcome.failed)) / len(sources))
            if start is None:
                assert isinstance(bitext, AlignedBitext)
                yield source, NewTalk(source.name, bitext, "imported", None, source.paths)
                continue
            outcome.notes += [f"{source.name}: {note}" for note in start.warnings]
            finished = _confirmed(bitext) if options.corrected and isinstance(bitext, AlignedBitext) else None
            yield source, NewTalk(source.name, bitext.with_links(start.links), start.method, finished, source.paths)


def _glossary(options: AlignOptions, languages: tuple[str, str], outcome: BatchResult) -> list[WordPair]:
    if options.glossary is None:
        return []
    encoding = options.choice.encoding
    if encoding and is_unicode(InputFile(options.glossary).data):
        encoding = None  # it was named for the transcripts
    return read_glossary(options.glossary, languages, encoding=encoding, warn=outcome.warn)


def _confirmed(bitext: AlignedBitext) -> list[Link]:
    return [link._replace(state=RowState.CONFIRMED, confidence=None) for link in bitext.links]


def _align(method: str | None, afresh: bool, job: tuple[Bitext, "Knowledge"]) -> "Alignment | None":
    from hubalign.align import align

    bitext, knowledge = job
    return align(bitext, method, knowledge) if afresh or bitext.links is None else None


def align_folder(
    folder: Path,
    output: Path,
    options: AlignOptions,
    export: ExportOptions,
    project: Path | None = None,
    progress: Progress = no_progress,
) -> BatchResult:
    """Align each talk in a folder afresh, and write it to another.

    A journal in the output folder lists what is finished, until all is. So only an interrupted run is resumed.
    """
    protect([folder], output)
    found = file_pairing.find([folder], options.choice, progress)
    outcome, journal = BatchResult.of(found), output / _JOURNAL
    if not found.sources and not found.failed:
        raise FileError(folder, "no file here holds both sides of a talk, and no two could be paired by name")
    ending = registry.BY_KEY[export.format or "json"].endings[0]
    outputs = dict(zip(found.sources, paths_in(output, [each.name for each in found.sources], ending), strict=True))
    shared = [path for path in (options.glossary, project) if path]
    settings = [__version__, repr(replace(options, scheduler=None, glossary=None)), repr(export), *map(_state, shared)]
    stamps = {source: digest([*settings, *map(_state, source.paths)]) for source in found.sources}
    with translate_os_errors(journal):
        finished = set(journal.read_text("ascii", "replace").split()) if journal.is_file() else set()
    left = [source for source in found.sources if stamps[source] not in finished or not outputs[source].exists()]
    outcome.skipped += [source.name for source in sorted(set(found.sources) - set(left))]
    inputs = [*shared, *found.unpaired, *(path for source in found.sources for path in source.paths)]
    inputs = [path for path in inputs if path.resolve().parent == output.resolve()]
    left_out: dict[str, None] = {}
    for source, talk in aligned(left, options, outcome, project, progress):
        make_folder(output)
        left_out |= dict.fromkeys(write_bitext(talk.bitext, outputs[source], export, inputs).left_out)
        with translate_os_errors(journal), journal.open("a", encoding="ascii") as file:
            print(stamps[source], file=file)
        outcome.done.append(source.name)
    outcome.notes += ExportResult([output], list(left_out)).notes(output)
    journal.unlink(missing_ok=True)
    return outcome


def _state(path: Path) -> str:
    with translate_os_errors(path):
        return ascii((str(path.resolve()), path.stat().st_mtime_ns, path.stat().st_size))
