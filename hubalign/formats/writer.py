"""From a bitext to files, saying what the format could not hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import registry
from hubalign.formats.input import CONTROL, gc_paused
from hubalign.formats.output import protect, write_all
from hubalign.model import Bitext, FileError, Side, chain
from hubalign.text import tags


@dataclass(frozen=True)
class ExportOptions:
    format: str | None = None
    """A key in the table of formats. By default the file's ending picks it."""
    strip_tags: bool = False
    confirmed_only: bool = False


class ExportResult(NamedTuple):
    paths: list[Path]
    left_out: list[str]

    def notes(self, output: Path) -> list[str]:
        """What the user who asked for `output` should be told."""
        notes = [] if self.paths == [output] else ["Wrote " + ", ".join(map(str, self.paths))]
        if self.left_out:
            notes.append(f"{output}: this format cannot hold {', '.join(self.left_out)}, so they were left out")
        return notes


def write_bitext(
    bitext: Bitext, path: Path | str, export: ExportOptions | None = None, inputs: Sequence[Path] = ()
) -> ExportResult:
    """No file appears until all are whole, and none of `inputs` is ever replaced."""
    path, export = Path(path), export or ExportOptions()
    chosen = registry.for_writing(path, export.format)
    if bitext.links is None and (chosen.key != "json" or export.confirmed_only):
        raise FileError(path, "the talk has no links; align it first")
    if export.confirmed_only or export.strip_tags:
        bitext = _narrowed(bitext, export, with_units=chosen.key == "units")
        if bitext.links == []:
            raise FileError(path, "no row is confirmed, so there is nothing to write")
    with gc_paused():
        contents = chosen.code.write(bitext, path)
    for each in contents:
        protect(_with_companions(inputs, each), each)
    write_all(contents)
    return ExportResult(list(contents), [name for name in chosen.lacks if _holds(bitext, name)])


def _with_companions(inputs: Sequence[Path], output: Path) -> Iterator[Path]:
    """InterText's links are read with the texts that they name."""
    yield from inputs
    if output.suffix.lower() == ".xml":
        from hubalign.formats.alignments import intertext

        for path in inputs:
            if path.suffix.lower() == ".xml" and path.resolve().parent == output.resolve().parent:
                yield from intertext.text_files(path)


def _narrowed(bitext: Bitext, export: ExportOptions, with_units: bool) -> Bitext:
    """The units go too unless they are needed, since they hold all that is being left out."""
    links = [link for link in bitext.links or () if link.confirmed or not export.confirmed_only]
    sides = []
    for side in Side:
        whole = bitext.on(side)
        kept = whole.sentences if bitext.links is None else [s for link in links for s in bitext.sentences(link, side)]
        kept = [
            (s.with_text(tags.plain(s.text)) if export.strip_tags else s)._replace(
                origin=s.origin if with_units else None
            )
            for s in kept
        ]
        sides.append(replace(whole, sentences=kept, units=whole.units if with_units else ()))
    laid = [new.judged_like(old) for old, new in zip(links, chain(x.shape for x in links), strict=True)]
    narrowed = replace(bitext, source=sides[0], target=sides[1])
    return narrowed if bitext.links is None else narrowed.with_links(laid)


def _holds(bitext: Bitext, what: str) -> bool:
    sentences, links = (*bitext.source.sentences, *bitext.target.sentences), bitext.links or ()
    return any(
        {
            "times": (s.start is not None or s.end is not None for s in sentences),
            "speakers": (s.speaker for s in sentences),
            "labels": (s.labels for s in sentences),
            "notes": (s.note for s in sentences),
            "confirmations": (link.confirmed for link in links),
            "sentence ends inside a row": (max(link.shape) > 1 for link in links),
            "control characters": (CONTROL.search(s.text) for s in sentences),
        }[what]
    )
