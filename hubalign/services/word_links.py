"""Adding word links to aligned files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hubalign.formats import ReadOptions, read_aligned, read_glossary
from hubalign.formats.alignments import bitext_json
from hubalign.formats.input import Warn, python_warning
from hubalign.formats.output import make_folder, paths_in, protect, write_bytes
from hubalign.formats.pairing import file_pairing
from hubalign.model import AlignedBitext, FileError, Progress, Side, no_progress
from hubalign.words import WordAlignment, WordLink

ENDINGS = {"json": ".json", "pharaoh": ".pharaoh"}
"""The formats that hold word links, and their files' endings."""
_STRETCH_KEYS = {Side.SOURCE: "unrendered", Side.TARGET: "added"}


@dataclass(frozen=True)
class WordLinkOptions:
    """How files are read, linked and written."""

    choice: ReadOptions = field(default_factory=ReadOptions)
    glossary: Path | None = None
    format: str | None = None
    """A key of ENDINGS. By default a file's ending picks it, and a folder gets JSON."""


def link_file(
    path: Path, output: Path, options: WordLinkOptions, progress: Progress = no_progress, warn: Warn = python_warning
) -> None:
    """Write an aligned file with its word links."""
    chosen = options.format or next((key for key, end in ENDINGS.items() if end == output.suffix.lower()), None)
    if chosen is None:
        raise FileError(output, f"only a file that ends in {' or '.join(ENDINGS.values())} can hold word links")
    protect(filter(None, (path, options.glossary)), output)
    talk = read_aligned(path, options.choice, warn=warn)
    (found,) = _link([talk], options, progress)
    write_bytes(output, _contents(talk, found, chosen))


def link_folder(
    folder: Path, output: Path, options: WordLinkOptions, progress: Progress = no_progress, warn: Warn = python_warning
) -> None:
    """Write each aligned file of a folder with its word links, which are learnt from all of them.

    One file that cannot be read would change what the others are given, so then none is written.
    """
    protect([folder], output)
    files = file_pairing.find([folder], options.choice, progress)
    if files.failed:
        raise files.failed[0]
    for path in files.unpaired:
        warn(FileError(path, "it holds one side only, and was left out"))
    if not files.sources:
        raise FileError(folder, "no file here holds an aligned talk")
    chosen = options.format or "json"
    outputs = paths_in(output, [source.name for source in files.sources], ENDINGS[chosen])
    inputs = [*filter(None, [options.glossary]), *(path for source in files.sources for path in source.paths)]
    beside_outputs = [path for path in inputs if path.resolve().parent == output.resolve()]
    for path in outputs:
        protect(beside_outputs, path)
    talks = [source.read(options.choice, aligned=True, warn=warn) for source in files.sources]
    aligned = [talk for talk in talks if isinstance(talk, AlignedBitext)]
    found = _link(aligned, options, progress)
    make_folder(output)
    for path, talk, alignment in zip(outputs, aligned, found, strict=True):
        write_bytes(path, _contents(talk, alignment, chosen))


def json_lists(found: WordAlignment) -> dict[str, list[Any]]:
    """Word links and stretches as the bitext file holds them."""
    lists: dict[str, list[Any]] = {"word_links": list(map(_link_object, found.links))}
    for side, key in _STRETCH_KEYS.items():
        stretches = (each for each in found.stretches if each.side is side)
        lists[key] = [{"span": each.span, "probability": each.probability} for each in stretches]
    return lists


def _link(talks: Sequence[AlignedBitext], options: WordLinkOptions, progress: Progress) -> list[WordAlignment]:
    from hubalign.languages.dictionaries import meanings  # these load numpy, and the window imports services
    from hubalign.words.aligner import WordAligner

    glossary = []
    if options.glossary:
        for languages in sorted({(talk.source.language, talk.target.language) for talk in talks}):
            glossary += read_glossary(options.glossary, languages)
    meanings.prepare(progress)
    return WordAligner(dict.fromkeys(glossary)).link_talks(talks, progress)


def _contents(talk: AlignedBitext, found: WordAlignment, chosen: str) -> bytes:
    from hubalign.words import pharaoh

    return pharaoh.write(talk, found.links) if chosen == "pharaoh" else bitext_json.write(talk, json_lists(found))


def _link_object(link: WordLink) -> dict[str, Any]:
    members: dict[str, Any] = {"source": link.source, "target": link.target, "probability": link.probability}
    if link.row_offset:
        members["row_offset"] = link.row_offset
    if link.by_person:
        members["by_person"] = True
    return members
