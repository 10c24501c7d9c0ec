"""The commands that find word pairs."""

from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.cli import common
from hubalign.formats.output import PROJECT_ENDING, protect
from hubalign.model import FileError, HubalignError, Progress
from hubalign.model.methods import COMPARED_METHODS, LEXICON_METHODS

if TYPE_CHECKING:
    from hubalign.lexicon.corpus.monolingual import Corpora

_LARGE_TEXT = 8_000_000  # bytes that repay starting other processes
_DEFAULT_TOP = 10
_TEXTS_HELP = "source and target text, a sentence a line; also .gz or .xz"
_ONLY_FOR_TEXTS = "aligned", "seed", "words", "dev", "source_lang", "target_lang", "encoding", "scheduler"


def add(commands: common.Commands) -> None:
    """Add `lexicon suggest` and `lexicon evaluate`."""
    lexicon = commands.add_parser("lexicon", help="find word pairs").add_subparsers(metavar="COMMAND", required=True)
    for parser in (_add_suggest(lexicon), _add_evaluate(lexicon)):
        common.add_languages(parser)
        common.add_encoding(parser)
        common.add_scheduler(parser)


def _add_suggest(commands: common.Commands) -> common.Parser:
    summary = "rank translations for given words, or list a project's suggested pairs"
    parser = common.command(commands, "suggest", _suggest, summary)
    parser.add_argument("texts", type=Path, metavar="TEXT", nargs="*", help=f"{_TEXTS_HELP}. Or one project.")
    parser.add_argument("--aligned", type=Path, metavar="PAIRS.tsv", help="sentence pairs: source, tab, target")
    parser.add_argument("--seed", type=Path, metavar="S.tsv", help="word pairs to use in place of the dictionary")
    parser.add_argument("--words", type=Path, metavar="W.txt", help="source words, one a line; needed for text")
    parser.add_argument("--dev", type=Path, metavar="D.tsv", help="word pairs that give the centroid, and tune lp")
    meaning = f"candidates for each word (default: {_DEFAULT_TOP}), or pairs of a project (default: all)"
    parser.add_argument("--top", type=common.positive, metavar="K", help=meaning)
    parser.add_argument("--method", choices=LEXICON_METHODS, default="best", help=common.described(LEXICON_METHODS))
    common.add_output(parser, "a .tsv file (default: standard output)", required=False)
    return parser


def _add_evaluate(commands: common.Commands) -> common.Parser:
    parser = common.command(commands, "evaluate", _evaluate, "run the hub paper's experiment")
    parser.add_argument("texts", type=Path, metavar="TEXT", nargs=2, help=_TEXTS_HELP)
    meaning = "known word pairs (default: the built-in dictionary's)"
    parser.add_argument("pairs", type=Path, metavar="PAIRS.tsv", nargs="*", help=meaning)
    meaning = f"repeat it for several (default: all). {common.described(COMPARED_METHODS)}"
    parser.add_argument("--method", choices=COMPARED_METHODS, action="append", help=meaning)
    meaning = "the percentage of the pairs to give as seeds; repeat it for several (default: 20, 40 and 60)"
    parser.add_argument("--seeds", type=int, choices=range(20, 61, 10), action="append", help=meaning)
    parser.add_argument("--splits", type=common.positive, default=4, metavar="N", help="to average (default: 4)")
    parser.add_argument("--both-directions", action="store_true", help="also from the target to the source")
    common.add_output(parser, "an .html report or a .tsv table, besides the table that is printed", required=False)
    return parser


class _ListReader:
    """Reads lists of words and sentences in the user's encoding. A file that is read again gives no second warning."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._warned: set[str] = set()

    def lines(self, path: Path) -> Iterator[str]:
        from hubalign.formats.glossaries import word_lists

        return word_lists.lines(path, self._encoding, self._warn)

    def pairs(self, path: Path | None) -> Iterator[tuple[str, str]]:
        from hubalign.formats.glossaries import word_lists

        return word_lists.pairs(path, self._encoding, self._warn) if path else iter(())

    def _warn(self, warning: object) -> None:
        if str(warning) not in self._warned:
            self._warned.add(str(warning))
            common.say(warning)


def _suggest(options: Namespace) -> None:
    inputs = [*options.texts, options.aligned, options.seed, options.words, options.dev]
    _check_output(options.output, [path for path in inputs if path])
    if len(options.texts) == 1 and options.texts[0].suffix.lower() == PROJECT_ENDING:
        _suggest_for_project(options)
    else:
        _suggest_for_words(options)


def _suggest_for_project(options: Namespace) -> None:
    from hubalign.model import WordPair
    from hubalign.services.lexicon.extraction import extract

    [project] = options.texts
    for name in _ONLY_FOR_TEXTS:
        if getattr(options, name):
            raise FileError(project, f"--{name.replace('_', '-')} is for text files, and this is a project")
    found = extract(project, options.method, common.progress())
    if found.message:
        common.say(found.message)
    lines = [[*WordPair._fields, "score", "evidence"]]
    for suggestion in found.suggestions[: options.top]:
        lines.append([*suggestion.pair, str(suggestion.score), " ".join(map(str, suggestion.evidence))])
    common.emit(_tab_separated(lines), options.output)


def _suggest_for_words(options: Namespace) -> None:
    from hubalign.formats.input import gc_paused
    from hubalign.lexicon.corpus.parallel import ParallelRows
    from hubalign.lexicon.lookup import suggest
    from hubalign.lexicon.seeds import SeedLexicon

    if len(options.texts) != 2 and (options.texts or not options.aligned):
        raise HubalignError("Give a source text and a target text, or --aligned, or both; or else one project.")
    if options.words is None:
        raise HubalignError("Give --words, a file of the source words to find translations for, one a line.")
    reader, progress = _ListReader(options.encoding), common.progress()
    words = list(dict.fromkeys(reader.lines(options.words)))
    seeds = SeedLexicon(list(reader.pairs(options.seed)), use_dictionary=options.seed is None)
    development = list(reader.pairs(options.dev))
    row_count = sum(1 for _ in reader.pairs(options.aligned))
    with gc_paused(), _executor(options, [*options.texts, options.aligned]) as executor:
        corpora = _read_corpora(options, options.aligned, reader, executor, progress)
        rows = ParallelRows.line_by_line(row_count, corpora) if row_count else None
        top = options.top or _DEFAULT_TOP
        found = suggest(corpora, seeds, words, top, options.method, development, rows, executor, progress)
    if seeds.pairs and not len(seeds.given_pairs(corpora)):
        common.say(f"{options.seed}: no pair occurs in the text, so none helped. The source word must come first.")
    if absent := [word for word in words if word not in found]:
        common.say(
            f"{options.words}: {len(absent)} left out, since they need source text in which they occur: "
            + ", ".join(absent[:20])
        )
    lines = [["source", "rank", "target", "score"]]
    for word, candidates in found.items():
        for rank, candidate in enumerate(candidates, 1):
            lines.append([word, str(rank), candidate.text, f"{candidate.score:.6g}"])
    common.emit(_tab_separated(lines), options.output)


def _evaluate(options: Namespace) -> None:
    from hubalign.lexicon import evaluation
    from hubalign.report import hubs

    output, writers = options.output, {".html": hubs.html_page, ".tsv": hubs.tsv_table}
    _check_output(output, [*options.texts, *options.pairs])
    if output and output.suffix.lower() not in writers:
        raise FileError(output, "the name's ending picks the format, and must be .html or .tsv")
    reader, progress = _ListReader(options.encoding), common.progress()
    pairs = [pair for path in options.pairs for pair in reader.pairs(path)]
    methods = [method for method in COMPARED_METHODS if method in (options.method or COMPARED_METHODS)]
    shares = sorted(set(options.seeds or evaluation.SEED_SHARES))
    with _executor(options, options.texts) as executor:
        corpora = _read_corpora(options, None, reader, executor, progress)
        pairs = pairs or evaluation.dictionary_pairs(corpora)
        directions = [(corpora, pairs)]
        if options.both_directions:
            directions.append((corpora[::-1], [(target, source) for source, target in pairs]))
        results = [
            evaluation.run_experiment(texts, known, methods, shares, options.splits, executor, progress)
            for texts, known in directions
        ]
    common.emit(hubs.text_table(results), None)
    if output:
        common.emit(writers[output.suffix.lower()](results), output)


def _check_output(output: Path | None, inputs: list[Path]) -> None:
    """Refuse a bad output before the work, which may take minutes."""
    if output:
        protect(inputs, output)
        if not output.parent.is_dir():
            raise FileError(output, "there is no such folder")


def _tab_separated(lines: list[list[str]]) -> str:
    return "".join("\t".join(line) + "\n" for line in lines)


def _executor(options: Namespace, texts: list[Path | None]) -> AbstractContextManager[Executor]:
    from hubalign.jobs import executors

    size = 0
    for path in texts:
        if path and path.is_file():
            size += path.stat().st_size * (3 if path.suffix in (".gz", ".xz") else 1)
    return executors.executor(options.scheduler, large=size > _LARGE_TEXT)


def _read_corpora(
    options: Namespace, aligned: Path | None, reader: _ListReader, executor: Executor, progress: Progress
) -> "Corpora":
    """Aligned sentences come first in each."""
    from hubalign.languages import code, detect
    from hubalign.languages.dictionaries import meanings
    from hubalign.lexicon.corpus.monolingual import Corpus

    def sentences(side: int) -> Iterator[str]:
        yield from (pair[side] for pair in reader.pairs(aligned))
        if options.texts:
            yield from reader.lines(options.texts[side])

    def with_progress(side: int, name: str) -> Iterator[str]:
        for number, sentence in enumerate(sentences(side)):
            if number % 100_000 == 0:
                progress(f"Reading the {name} text from line {number + 1:,}", 0)
            yield sentence

    def read(side: int, name: str, given_language: str | None) -> Corpus:
        language = code(given_language) if given_language else detect(sentences(side))
        return Corpus.of(language, with_progress(side, name), executor)

    meanings.prepare(progress)
    return read(0, "source", options.source_lang), read(1, "target", options.target_lang)
