"""The commands that look into files and write them in other formats."""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.cli import common
from hubalign.cli.common import say
from hubalign.formats import registry
from hubalign.formats.output import protect
from hubalign.model import FileError, Unit

if TYPE_CHECKING:
    from hubalign.formats import ExportOptions
    from hubalign.formats.writer import ExportResult


def add(commands: common.Commands) -> None:
    """Add `inspect`, `export` and `glossary`."""
    look = common.command(commands, "inspect", inspect, "show what the reader finds in a file, before sentence cutting")
    look.add_argument("file", type=Path, metavar="FILE")
    look.add_argument("--json", action="store_true", help="print JSON")
    common.add_encoding(look)

    write = common.command(commands, "export", export, "write a project's talks, or an aligned file, in another format")
    write.add_argument("input", type=Path, metavar="INPUT")
    common.add_output(write, "a file whose ending picks the format or, with --format and a project, a folder")
    add_format(write)
    write.add_argument("--confirmed", action="store_true", help="only the confirmed rows")
    write.add_argument(
        "--talk",
        action="append",
        default=[],
        metavar="NAME",
        help="only this talk or version; may be a pattern, and be repeated",
    )
    write.add_argument(
        "--all-versions", action="store_true", help="every version of each talk, not only the one that counts"
    )
    add_texts(write)
    common.add_choice(write)

    words = common.command(commands, "glossary", glossary, "add a glossary to a project, or write out or convert one")
    words.add_argument("input", type=Path, metavar="INPUT", help="a project, or a TBX, CSV, TSV, XLSX or EDICT file")
    common.add_output(words, "a project to add to, or a .tbx, .csv, .tsv or .xlsx file")
    common.add_encoding(words)


def add_format(parser: common.Parser) -> None:
    """Add the options that say how an alignment is written. `export_options` collects them."""
    formats = {each.key: each.name for each in registry.WRITABLE}
    parser.add_argument("--format", choices=formats, metavar="FORMAT", help=common.described(formats))
    parser.add_argument("--strip-tags", action="store_true", help="write the wording without transcription tags")


def add_texts(parser: common.Parser) -> None:
    """Add --texts."""
    parser.add_argument(
        "--texts", type=Path, nargs=2, default=[], metavar=("SOURCE", "TARGET"), help="for a hunalign ladder"
    )


def export_options(options: Namespace) -> "ExportOptions":
    """The options of `add_format`, as the writers take them."""
    from hubalign.formats import ExportOptions

    return ExportOptions(options.format, options.strip_tags, getattr(options, "confirmed", False))


def tell(written: "ExportResult", output: Path) -> None:
    """Tell the user what an export wrote and left out."""
    for note in written.notes(output):
        say(note)


def inspect(options: Namespace) -> None:
    """Print a file's tiers and units."""
    from hubalign.formats import ReadOptions, read_document

    document = read_document(options.file, ReadOptions(encoding=options.encoding), warn=say)
    tiers = [(tier.name, [unit for unit in tier.units if unit.text.strip()]) for tier in document.tiers]
    if options.json:
        listed = [{"name": name, "segments": list(map(_segment, units))} for name, units in tiers]
        print(json.dumps({"tiers": listed}, ensure_ascii=False))
        return
    for name, units in tiers:
        print(f"# {name}: {len(units)} segments")
        for unit in units:
            print(*("" if time is None else f"{time:.3f}" for time in (unit.start, unit.end)), unit.text, sep="\t")


def _segment(unit: Unit) -> dict[str, object]:
    return {"text": unit.text, "start": unit.start, "end": unit.end}


def export(options: Namespace) -> None:
    """Write a project's talks, or an aligned file, in another format."""
    from hubalign.formats import read_aligned, write_bitext
    from hubalign.services.files import exports
    from hubalign.storage.project import ENDING, Project

    source, output, how = options.input, options.output, export_options(options)
    if source.suffix.lower() != ENDING:
        registry.for_writing(output, how.format)
        bitext = read_aligned(source, common.choice(options), texts=options.texts, warn=say)
        return tell(write_bitext(bitext, output, how, [source, *options.texts]), output)
    if how.format:
        return tell(
            exports.export_talks(source, output, how, options.talk, common.progress(), options.all_versions), output
        )
    with Project(source) as project:
        listed = exports.chosen(project, options.talk, options.all_versions)
    if len(listed) != 1:
        raise FileError(
            source, f"there are {len(listed)} talks; name one with --talk, or add --format to write a folder"
        )
    return tell(exports.export_talk(source, listed[0].id, output, how), output)


def glossary(options: Namespace) -> None:
    """Bring word pairs into a project, or write them out."""
    from hubalign.formats import read_glossary, write_glossary
    from hubalign.services.files import imports
    from hubalign.services.lexicon import word_pairs
    from hubalign.storage import settings
    from hubalign.storage.project import ENDING, Project

    protect([options.input], options.output)
    if options.output.suffix.lower() == ENDING:
        added = imports.import_glossary(options.output, options.input, encoding=options.encoding, warn=say)
        say(f"Pairs added: {added}")
    elif options.input.suffix.lower() == ENDING:
        with Project(options.input) as project:
            protect(settings.source_files(project), options.output)
            write_glossary(word_pairs.glossary(project), options.output)
    else:
        write_glossary(read_glossary(options.input, encoding=options.encoding, warn=say), options.output)
