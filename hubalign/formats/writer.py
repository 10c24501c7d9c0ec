"""From a bitext to files, saying what the format could not hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import losses, registry
from hubalign.formats.input import gc_paused
from hubalign.formats.output import protect, write_all
from hubalign.model import AlignedBitext, Bitext, FileError, Side, Transcript, chain


@dataclass(frozen=True)
class ExportOptions:
    """What the user has asked of an export."""

    format: str | None = None
    """A key in the table of formats. By default the file's ending picks it."""
    strip_tags: bool = False
    confirmed_only: bool = False


class ExportResult(NamedTuple):
    """The files that an export wrote, and what their format could not hold."""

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
    """Export a talk. No file appears until all are whole, and none of `inputs` is ever replaced."""
    path, export = Path(path), export or ExportOptions()
    chosen = registry.for_writing(path, export.format)
    if not isinstance(bitext, AlignedBitext) and (chosen.key != "json" or export.confirmed_only):
        raise FileError(path, "the talk has no links; align it first")
    if export.strip_tags:
        bitext = replace(bitext, source=_without_tags(bitext.source), target=_without_tags(bitext.target))
    if export.confirmed_only and isinstance(bitext, AlignedBitext):
        bitext = _confirmed_rows(bitext)
        if not bitext.links:
            raise FileError(path, "no row is confirmed, so there is nothing to write")
    if (export.strip_tags or export.confirmed_only) and chosen.key != "units":
        # The units hold all that is being left out.
        bitext = replace(bitext, source=_without_units(bitext.source), target=_without_units(bitext.target))
    with gc_paused():
        contents = chosen.code.write(bitext, path)
    for output in contents:
        protect(_with_companions(inputs, output), output)
    write_all(contents)
    return ExportResult(list(contents), losses.left_out(bitext, chosen) if isinstance(bitext, AlignedBitext) else [])


def _with_companions(inputs: Sequence[Path], output: Path) -> Iterator[Path]:
    """InterText's links are read with the texts that they name."""
    yield from inputs
    if output.suffix.lower() == ".xml":
        from hubalign.formats.alignments import intertext

        for path in inputs:
            if path.suffix.lower() == ".xml" and path.resolve().parent == output.resolve().parent:
                yield from intertext.text_files(path)


def _without_tags(transcript: Transcript) -> Transcript:
    from hubalign.text.wording import readable

    sentences = [sentence.with_text(readable(sentence.text, transcript.language)) for sentence in transcript.sentences]
    return replace(transcript, sentences=sentences)


def _without_units(transcript: Transcript) -> Transcript:
    return replace(
        transcript, sentences=[sentence._replace(origin=None) for sentence in transcript.sentences], units=()
    )


def _confirmed_rows(bitext: AlignedBitext) -> AlignedBitext:
    confirmed = [link for link in bitext.links if link.confirmed]
    source, target = (
        replace(bitext.on(side), sentences=[each for link in confirmed for each in bitext.sentences(link, side)])
        for side in Side
    )
    renumbered = chain(link.shape for link in confirmed)
    links = [new.judged_like(old) for new, old in zip(renumbered, confirmed, strict=True)]
    return replace(bitext, source=source, target=target, links=links)
