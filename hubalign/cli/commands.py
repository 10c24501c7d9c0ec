"""What each command does. Each imports only what it needs, so that none waits for another's libraries."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.model import FileError, HubalignError, Progress

if TYPE_CHECKING:
    from hubalign.project.importing import Options


def window(options: Namespace) -> None:
    from hubalign.gui import run

    run(options.project, options.demo)


def align(options: Namespace) -> None:
    from hubalign import align as aligner
    from hubalign.formats import bitext as bitext_json
    from hubalign.formats import files, table
    from hubalign.project.importing import read_talks

    inputs, output = [path for path in (options.source, options.target) if path], options.output
    if options.target is None and options.source.is_dir():
        if output is None:
            raise FileError(options.source, "a folder needs -o and a folder to write to")
        outputs = [output / path.name for path in table.bitext_files(options.source)]
    else:
        outputs = [output]
        if output:
            table.writer(output)
    if output:
        files.protect(inputs, output)
    talks = list(read_talks(inputs, _import_options(options)))
    if len(talks) != len(outputs):
        raise FileError(options.source, "this holds both sides of a talk, so give it alone")
    if options.source.is_dir():
        files.make_folder(output)
    with aligner.first_run_notices(_progress()):
        for (name, bitext), path in zip(talks, outputs, strict=True):
            found = aligner.align(bitext, options.method)
            if options.method not in (None, found.method):
                _say(f"{name}: aligned by {found.method}, since the times are missing or say nothing")
            if path:
                table.write_bitext(replace(bitext, links=found.links), path)
            else:
                print(bitext_json.write(replace(bitext, links=found.links)).decode(), end="")


def effort(options: Namespace) -> None:
    from hubalign.project.comparing import compare

    figures = compare(options.alignment, options.reference).figures()
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name:<10}{value:>10}" if isinstance(value, int) else f"{name:<10}{value:>10.3f}")


def inspect(options: Namespace) -> None:
    from hubalign.formats import read_tiers

    tiers = [(tier.name, [unit for unit in tier.units if unit.text.strip()]) for tier in read_tiers(options.file)]
    if options.json:
        listed = [
            {"name": name, "segments": [{"text": u.text, "start": u.start, "end": u.end} for u in units]}
            for name, units in tiers
        ]
        print(json.dumps({"tiers": listed}, ensure_ascii=False))
        return
    for name, units in tiers:
        print(f"# {name}: {len(units)} segments")
        for unit in units:
            print(*("" if time is None else f"{time:.3f}" for time in (unit.start, unit.end)), unit.text, sep="\t")


def import_talks(options: Namespace) -> None:
    from hubalign.project import importing

    chosen = replace(_import_options(options), corrected=options.corrected, name=options.name)
    talks = importing.import_talks(options.project, options.paths, chosen, progress=_progress())
    for name, added in talks:
        if not added:
            _say(f"{name} is in the project already, and was left as it is")
    _say(f"Talks added to {options.project}: {sum(bool(added) for _, added in talks)}")


def export(options: Namespace) -> None:
    from hubalign.formats import files, read_bitext, write_bitext
    from hubalign.project import Editor, Project, store, talks
    from hubalign.project.exporting import export_talks

    files.protect([options.input], options.output)
    if options.input.suffix.lower() != store.ENDING:
        write_bitext(read_bitext(options.input, aligned=True), options.output)
        return
    with Project(options.input) as project:
        listed = talks.listed(project)
        if options.format:
            export_talks(options.input, options.output, f".{options.format}")
        elif len(listed) == 1:
            write_bitext(Editor(project, listed[0].id).bitext, options.output)
        else:
            raise FileError(options.input, f"the project has {len(listed)} talks; add --format json to write a folder")


def report(options: Namespace) -> None:
    from hubalign.report import export_report

    export_report(options.project, options.output)


def suggest(options: Namespace) -> None:
    from hubalign.formats import files, wordlists
    from hubalign.lexicon.extractor import Extractor, TextRow
    from hubalign.lexicon.known import Known
    from hubalign.lexicon.ranking import rank
    from hubalign.text.language import code, detect

    if len(options.texts) != 2 and (options.texts or not options.aligned):
        raise HubalignError("Give a source text and a target text, or --aligned, or both.")
    inputs = [path for path in (*options.texts, options.aligned, options.seed, options.words, options.dev) if path]
    if options.output:
        files.protect(inputs, options.output)
    words = wordlists.lines(options.words)
    seeds, development = (wordlists.pairs(path) if path else [] for path in (options.seed, options.dev))
    rows = [TextRow(*pair) for pair in wordlists.pairs(options.aligned)] if options.aligned else []
    texts = dict(enumerate(map(wordlists.lines, options.texts)))
    source, target = (
        code(given) if given else detect(texts.get(side) or ((row.source, row.target)[side] for row in rows))
        for side, given in enumerate((options.source_lang, options.target_lang))
    )
    extractor = Extractor(Known((source, target), seeds, builtin=options.seed is None), rows, texts, _progress())
    rankings = rank(extractor, words, options.top, options.method, [word for word, _ in development])
    if absent := [word for word in words if word not in rankings]:
        _say(f"{options.words}: not in the source text, so left out: {', '.join(absent[:20])} ({len(absent)} in all)")
    lines = ["source\trank\ttarget\tscore\n"]
    for word, ranking in rankings.items():
        lines += [f"{word}\t{place}\t{name}\t{score:.6f}\n" for place, (name, score) in enumerate(ranking, 1)]
    _emit("".join(lines), options.output)


def _import_options(options: Namespace) -> "Options":
    from hubalign.project.importing import Options

    return Options(options.method, options.source_lang, options.target_lang, options.presegmented)


def _emit(text: str, output: Path | None) -> None:
    from hubalign.formats.files import write_bytes

    if output:
        write_bytes(output, text.encode())
    else:
        print(text, end="")


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _progress() -> Progress:
    """Names each step once."""
    said: set[str] = set()

    def progress(doing: str, _share: float) -> None:
        if doing not in said:
            said.add(doing)
            _say(f"{doing}…")

    return progress
