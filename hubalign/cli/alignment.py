"""The commands that run or train the aligner."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.cli import common, conversion
from hubalign.cli.common import say
from hubalign.formats.output import protect
from hubalign.model import FileError, HubalignError
from hubalign.model.methods import METHODS

if TYPE_CHECKING:
    from hubalign.services.files.batch_alignment import AlignOptions, BatchResult


def add(commands: common.Commands) -> None:
    """Add `align`, `import` and `train`."""
    aligning = common.command(commands, "align", align, "align two transcripts, a file with both sides, or a folder")
    aligning.add_argument("source", type=Path, metavar="SOURCE")
    aligning.add_argument("target", type=Path, metavar="TARGET", nargs="?")
    common.add_output(
        aligning, "its ending picks the format; a folder for a folder (default: JSON on standard output)", False
    )
    aligning.add_argument("--project", type=Path, help="use this project's word pairs and trained weights")
    conversion.add_format(aligning)
    importing = common.command(commands, "import", import_talks, "add talks to a project, creating it if need be")
    common.add_project(importing)
    importing.add_argument("paths", type=Path, metavar="PATH", nargs="+", help="two transcripts, or files and folders")
    importing.add_argument("--corrected", action="store_true", help="the files' links are finished work")
    importing.add_argument("--name", help="for a single talk (default: from the file names)")
    importing.add_argument(
        "--replace", action="store_true", help="put files that were corrected since their import in the talks' place"
    )
    importing.add_argument("--dry-run", action="store_true", help="only list which files would make which talks")
    conversion.add_texts(importing)
    for each in (aligning, importing):
        default = " (default: timed where there are times, else lexical)"
        each.add_argument("--method", choices=METHODS, help=common.described(METHODS) + default)
        each.add_argument("--glossary", type=Path, metavar="FILE", help="word pairs to use beside the dictionary")
        each.add_argument("--model", help="for embedding: a model's name or folder (default: LaBSE)")
        common.add_choice(each)
        common.add_scheduler(each)
    common.add_project(common.command(commands, "train", train, "fit the aligner to a project's confirmed rows"))


def align(options: Namespace) -> None:
    """Align one talk, or each talk in a folder."""
    from hubalign.formats import registry, write_bitext
    from hubalign.formats.alignments import bitext_json
    from hubalign.formats.pairing import file_pairing
    from hubalign.services.files import batch_alignment
    from hubalign.storage import settings
    from hubalign.storage.project import Project

    inputs, output = [path for path in (options.source, options.target) if path], options.output
    if options.project:
        with Project(options.project) as project:
            sources = settings.source_files(project)
        if output:
            protect(sources, output)
    if options.target is None and options.source.is_dir():
        if output is None:
            raise FileError(options.source, "a folder needs -o and a folder to write to")
        export = conversion.export_options(options)
        outcome = batch_alignment.align_folder(
            options.source, output, _options(options), export, options.project, common.progress()
        )
        if outcome.skipped:
            say(f"Finished before the interruption, and left as they are: {len(outcome.skipped)}")
        return _conclude(outcome)
    source = file_pairing.of_pair(*inputs) if options.target else file_pairing.of_file(options.source)
    if options.glossary:
        inputs.append(options.glossary)
    if output:
        registry.for_writing(output, options.format)
        protect(inputs, output)
    elif options.strip_tags or options.format not in (None, "json"):
        raise HubalignError("--format and --strip-tags need -o and a file to write to.")
    outcome = batch_alignment.BatchResult()
    for _, talk in batch_alignment.aligned([source], _options(options), outcome, options.project, common.progress()):
        if output:
            conversion.tell(write_bitext(talk.bitext, output, conversion.export_options(options), inputs), output)
        else:
            common.emit(bitext_json.write(talk.bitext).decode(), None)
    return _conclude(outcome)


def import_talks(options: Namespace) -> None:
    """Add talks to a project."""
    from hubalign.formats.pairing import file_pairing
    from hubalign.services.files import batch_alignment, imports
    from hubalign.storage.database import check_name

    check_name(options.project)
    progress = common.progress()
    found = file_pairing.find([*options.paths, *options.texts], common.choice(options), progress)
    if options.name:
        if len(found.sources) != 1:
            raise HubalignError(f"--name is for one talk, and these files make {len(found.sources)}.")
        found.sources[0] = found.sources[0]._replace(name=options.name)
    if options.dry_run:
        for source in found.sources:
            print(source.name, *source.paths, sep="\t")
        return _conclude(batch_alignment.BatchResult.of(found))
    outcome = imports.import_talks(
        options.project, found, _options(options), progress=progress, replace=options.replace
    )
    for name in outcome.skipped:
        say(f"{name} is in the project already, and was left as it is")
    say(f"Talks added to {options.project}: {len(outcome.done)}")
    return _conclude(outcome)


def train(options: Namespace) -> None:
    """Fit the aligner to a project's confirmed rows, and say whether that helped."""
    from hubalign.services import training

    trained = training.train(options.project, common.progress())
    print(f"Moves left in {trained.rows} confirmed rows, cross-validated by speech:")
    print(f"  built-in weights  {trained.before}\n  fitted weights    {trained.after}")
    print("The fitted weights are kept in the project." if trained.kept else "That is no better, so nothing changed.")


def _options(options: Namespace) -> "AlignOptions":
    from hubalign.services.files.batch_alignment import AlignOptions

    corrected = getattr(options, "corrected", False)
    method = options.method or ("embedding" if options.model else None)
    return AlignOptions(method, common.choice(options), corrected, options.glossary, options.model, options.scheduler)


def _conclude(outcome: "BatchResult") -> None:
    common.clear_progress()
    for note in outcome.notes:
        say(note)
    if outcome.failed:
        heading = f"these could not be read ({len(outcome.failed)}):"
        raise HubalignError("\n  ".join([heading, *map(str, outcome.failed)]))
