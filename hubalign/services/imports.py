"""Bringing files into a project. A talk is read and aligned first, so that bad input changes nothing."""

import time
from collections.abc import Sequence
from pathlib import Path

from hubalign import RESOURCES
from hubalign.formats import file_pairing, read_glossary, read_transcript
from hubalign.model import FileError, Progress, no_progress
from hubalign.services import talks, word_pairs
from hubalign.services.batch_alignment import AlignOptions, BatchResult, aligned
from hubalign.storage.project import Project, check_name
from hubalign.text import tags

DEMO_FILES = RESOURCES / "demo" / "speaker.tsv", RESOURCES / "demo" / "interpreter.tsv"
DEMO = file_pairing.FoundTalks([file_pairing.TalkFiles("Rooftop bees (invented)", DEMO_FILES)], [], [])
_PATIENCE = 2  # seconds of work that an interruption may lose


def import_talks(
    project: Path,
    found: file_pairing.FoundTalks,
    options: AlignOptions | None = None,
    annotator: str = "",
    progress: Progress = no_progress,
) -> BatchResult:
    """Creates the project if need be. A talk that it has already is left alone, so a second run resumes the first."""
    check_name(project)
    outcome, present = BatchResult.of(found), {}
    if not found.sources and not found.failed:
        raise FileError(found.unpaired[0], "no other side was found for this, nor could any two files be paired")
    if project.exists():
        with Project(project) as opened:
            opened.verify()
            present = talks.known(opened)
    waiting: list[talks.NewTalk] = []

    def commit() -> float:
        if waiting:
            with Project(project, create=True) as opened:
                for new, name in zip(waiting, talks.add(opened, waiting, annotator), strict=True):
                    (outcome.done if name else outcome.skipped).append(name or new.name)
            waiting.clear()
        return time.monotonic()

    progress("Reading", 0)
    last = commit()
    for _, talk in aligned(
        found.sources,
        options or AlignOptions(),
        outcome,
        project,
        progress,
        afresh=False,
        skip=lambda source, bitext: talks.is_known(source.name, talks.digests(bitext), present),
    ):
        waiting.append(talk)
        last = commit() if time.monotonic() > last + _PATIENCE else last
    commit()
    return outcome


def import_texts(project: Path, paths: Sequence[Path], progress: Progress = no_progress) -> None:
    """Add monolingual text for the extractor."""
    texts = []
    for number, path in enumerate(paths):
        progress(f"Reading {path.name}", number / len(paths))
        read = read_transcript(path)
        texts.append(word_pairs.ExtraText(path.name, read.language, [tags.plain(s.text) for s in read.sentences]))
    with Project(project) as opened:
        word_pairs.add_texts(opened, texts)


def import_glossary(project: Path, path: Path, annotator: str = "", progress: Progress = no_progress) -> int:
    """Gives the number of new pairs. One that has been decided stays as it is."""
    progress("Reading", 0)
    with Project(project) as opened:
        first = [talks.starting_bitext(opened, talk.id) for talk in talks.listed(opened)[:1]]
        read = read_glossary(path, *((each.source.language, each.target.language) for each in first))
        decided = word_pairs.verdicts(opened)
        new = dict.fromkeys((pair for pair in read if pair not in decided), word_pairs.Verdict.ACCEPTED)
        word_pairs.decide(opened, new, annotator)
    return len(new)
