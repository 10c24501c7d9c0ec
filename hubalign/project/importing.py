"""Bringing files into a project. Everything is read and aligned first, so that bad input changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hubalign import RESOURCES
from hubalign.formats import read_bitext, read_pair, read_transcript
from hubalign.formats.reading import holds_both_sides
from hubalign.formats.table import bitext_files
from hubalign.model import Bitext, FileError, Progress, WordPair, quiet
from hubalign.project import pairs, store, talks
from hubalign.project.store import Project
from hubalign.project.talks import NewTalk
from hubalign.text import tags

DEMO_FILES = RESOURCES / "demo" / "speaker.tsv", RESOURCES / "demo" / "interpreter.tsv"


@dataclass(frozen=True)
class Options:
    method: str | None = None
    source_language: str | None = None
    target_language: str | None = None
    presegmented: bool = False
    corrected: bool = False
    """The files' links are finished work, and the aligner supplies the start."""
    name: str | None = None
    """For a talk made of two transcripts."""


def read_talks(paths: Sequence[Path], options: Options) -> Iterator[tuple[str, Bitext]]:
    """Two transcripts, or any number of bitext files and folders of them. Each talk comes with its name."""
    languages = options.source_language, options.target_language
    if len(paths) == 2 and not any(path.is_dir() or holds_both_sides(path) for path in paths):
        if options.corrected:
            raise FileError(paths[1], "two transcripts have no links, so they cannot be finished work")
        yield options.name or _name(*paths), read_pair(paths[0], paths[1], *languages, options.presegmented)
        return
    # A broken bitext file is blamed before a transcript that it was taken to be the other side of.
    for path in sorted(paths, key=lambda path: not (len(paths) != 2 or path.is_dir() or holds_both_sides(path))):
        for file in bitext_files(path) if path.is_dir() else [path]:
            yield file.stem, read_bitext(file, *languages, aligned=options.corrected)


def import_talks(
    project: Path, paths: Sequence[Path], options: Options, annotator: str = "", progress: Progress = quiet
) -> list[tuple[str, str | None]]:
    """Creates the project if need be. Gives each talk's name, and its id unless the project had it already."""
    store.check_name(project)
    glossary = []
    if project.exists():
        with Project(project) as opened:
            glossary = pairs.glossary(opened)
    new = _aligned(paths, options, glossary, progress)
    with Project(project, create=True) as opened:
        return list(zip((talk.name for talk in new), talks.add(opened, new, annotator), strict=True))


def _aligned(
    paths: Sequence[Path], options: Options, glossary: Sequence[WordPair], progress: Progress
) -> list[NewTalk]:
    from hubalign import align  # slow to import, and the window imports this module

    progress("Reading", 0)
    read, prepared = list(read_talks(paths, options)), []
    for number, (name, bitext) in enumerate(read):
        if bitext.links is not None and not options.corrected:
            prepared.append(NewTalk(name, bitext, "imported"))
            continue
        progress(f"Aligning {name}", number / len(read))
        with align.first_run_notices(progress):
            start = align.align(bitext, options.method, align.Knowledge(glossary))
        corrected = bitext.links and [link._replace(confirmed=True, confidence=None) for link in bitext.links]
        prepared.append(NewTalk(name, replace(bitext, links=start.links), start.method, corrected or None))
    return prepared


def import_texts(project: Path, paths: Sequence[Path], progress: Progress = quiet) -> None:
    """Add monolingual text for the extractor."""
    texts = []
    for number, path in enumerate(paths):
        progress(f"Reading {path.name}", number / len(paths))
        read = read_transcript(path)
        texts.append(pairs.ExtraText(path.name, read.language, [tags.plain(s.text) for s in read.sentences]))
    with Project(project) as opened:
        pairs.add_texts(opened, texts)


def _name(source: Path, target: Path) -> str:
    """The interpretation's file name, after its folder's where that is what names the speech."""
    named_alike = source.stem[:3] == target.stem[:3]
    folder = target.resolve().parent
    return target.stem if named_alike or source.resolve().parent != folder else f"{folder.name} {target.stem}".strip()
