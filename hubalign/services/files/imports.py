"""Bringing files into a project. A talk is read and aligned first, so that bad input changes nothing."""

import time
from collections.abc import Sequence
from pathlib import Path

from hubalign import RESOURCES
from hubalign.formats import read_glossary, read_transcript
from hubalign.formats.input import Warn, python_warning
from hubalign.formats.pairing.file_pairing import FoundTalks, TalkFiles
from hubalign.languages import DICTIONARY_PAIR
from hubalign.model import Bitext, FileError, Progress, no_progress
from hubalign.services import talk_changes, talks
from hubalign.services.editor import Editor
from hubalign.services.files.batch_alignment import AlignOptions, BatchResult, aligned
from hubalign.services.lexicon import word_pairs
from hubalign.storage import lexicon, settings
from hubalign.storage.database import check_name
from hubalign.storage.project import Project
from hubalign.text import tags

DEMO_FILES = RESOURCES / "demo" / "speaker.tsv", RESOURCES / "demo" / "interpreter.tsv"
DEMO = FoundTalks([TalkFiles("Rooftop bees (invented)", DEMO_FILES)], [], [])
_PATIENCE = 2  # seconds of work that an interruption may lose
_CORRECTED = (
    "this has changed since it was imported. To put it in the talk's place and keep the work, use --replace; "
    "to add it as another talk, give it another name"
)


class CorrectedFile(FileError):
    """A file differs a little from the one that a talk of the same name was imported from."""


def import_talks(
    project: Path,
    found: FoundTalks,
    options: AlignOptions | None = None,
    annotator: str = "",
    progress: Progress = no_progress,
    replace: bool = False,
) -> BatchResult:
    """Add talks to a project, creating it if need be.

    A talk that it has already is left alone, so a second run resumes the first. Files that have been corrected since
    they were imported fail, unless they are to `replace` the talk's transcripts.
    """
    check_name(project)
    outcome, waiting = BatchResult.of(found), list[talks.NewTalk]()
    if not found.sources and not found.failed:
        raise FileError(found.unpaired[0], "no other side was found for this, nor could any two files be paired")
    if existed := project.exists():
        with Project(project) as opened:
            opened.verify()
    noted: list[str] = []

    def is_there(files: TalkFiles, bitext: Bitext) -> bool:
        if not existed:
            return False
        with Project(project) as opened:
            earlier = talks.imported_before(opened, files.name, bitext)
            if earlier and earlier.removed:
                noted.append(files.name)
                outcome.notes.append(f"{earlier.name} has been removed from the project; restore it to have it back")
            elif earlier and earlier.changed:
                noted.append(files.name)
                if replace:
                    outcome.notes += _replace(Editor(opened, earlier.id, annotator), earlier, bitext, files.paths)
                else:
                    outcome.failed.append(
                        CorrectedFile(files.paths[min(earlier.changed[0], len(files.paths) - 1)], _CORRECTED)
                    )
        return earlier is not None

    def commit() -> float:
        if waiting:
            with Project(project, create=True) as opened:
                for new, name in zip(waiting, talks.add(opened, waiting, annotator), strict=True):
                    (outcome.done if name else outcome.skipped).append(name or new.name)
                settings.add_source_files(opened, [options.glossary] if options and options.glossary else [])
            waiting.clear()
        return time.monotonic()

    progress("Reading", 0)
    last = commit()
    for _, talk in aligned(
        found.sources, options or AlignOptions(), outcome, project, progress, afresh=False, skip=is_there
    ):
        waiting.append(talk)
        last = commit() if time.monotonic() > last + _PATIENCE else last
    commit()
    outcome.skipped = [name for name in outcome.skipped if name not in noted]
    return outcome


def _replace(editor: Editor, earlier: talks.Earlier, bitext: Bitext, files: Sequence[Path]) -> list[str]:
    notes: list[str] = []
    for side in earlier.changed:
        own_side = side.other if earlier.swapped else side
        for replaced in talk_changes.take_transcript(editor, own_side, bitext.on(side), files):
            notes += replaced.notes()
    return notes


def import_texts(project: Path, paths: Sequence[Path], progress: Progress = no_progress) -> None:
    """Add monolingual text for the extractor."""
    texts = []
    for number, path in enumerate(paths):
        progress(f"Reading {path.name}", number / len(paths))
        read = read_transcript(path)
        texts.append(lexicon.ExtraText(path.name, read.language, [tags.plain(s.text) for s in read.sentences]))
    with Project(project) as opened, opened.transaction():
        lexicon.add_texts(opened, texts)
        settings.add_source_files(opened, paths)


def import_glossary(
    project: Path,
    path: Path,
    annotator: str = "",
    progress: Progress = no_progress,
    encoding: str | None = None,
    warn: Warn = python_warning,
) -> int:
    """Accept a glossary's pairs, and give how many were new. One that has been decided stays as it is."""
    progress("Reading", 0)
    with Project(project) as opened:
        first = next((Editor(opened, version.id).bitext for version in talks.listed(opened)), None)
        languages = (first.source.language, first.target.language) if first else DICTIONARY_PAIR
        read = read_glossary(path, languages, encoding=encoding, warn=warn)
        decided = word_pairs.verdicts(opened)
        new = dict.fromkeys((pair for pair in read if pair not in decided), word_pairs.Verdict.ACCEPTED)
        with opened.transaction():
            word_pairs.decide(opened, new, annotator)
            settings.add_source_files(opened, [path])
    return len(new)
