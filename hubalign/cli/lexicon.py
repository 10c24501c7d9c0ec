"""The commands that find word pairs."""

from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.cli import common
from hubalign.formats.output import protect
from hubalign.model import FileError, HubalignError, Progress
from hubalign.model.methods import COMPARED_METHODS, LEXICON_METHODS

if TYPE_CHECKING:
    from hubalign.lexicon.known import Corpora

_LARGE = 8_000_000  # bytes of text that repay starting other processes


def add(commands: common.Commands) -> None:
    lexicon = commands.add_parser("lexicon", help="find word pairs").add_subparsers(metavar="COMMAND", required=True)
    texts = "source and target text, a sentence a line; also .gz or .xz"

    suggest = common.command(lexicon, "suggest", _suggest, "rank translations for given words")
    suggest.add_argument("texts", type=Path, metavar="TEXT", nargs="*", help=texts)
    suggest.add_argument("--aligned", type=Path, metavar="PAIRS.tsv", help="sentence pairs: source, tab, target")
    suggest.add_argument("--seed", type=Path, metavar="S.tsv", help="word pairs to use in place of the dictionary")
    suggest.add_argument("--words", type=Path, metavar="W.txt", required=True, help="source words, one a line")
    suggest.add_argument("--dev", type=Path, metavar="D.tsv", help="word pairs that give the centroid, and tune lp")
    suggest.add_argument(
        "--top", type=common.positive, default=10, metavar="K", help="candidates for each word (default: 10)"
    )
    suggest.add_argument("--method", choices=LEXICON_METHODS, default="best", help=common.described(LEXICON_METHODS))
    common.add_output(suggest, "a .tsv file (default: standard output)", required=False)

    evaluate = common.command(lexicon, "evaluate", _evaluate, "run the hub paper's experiment")
    evaluate.add_argument("texts", type=Path, metavar="TEXT", nargs=2, help=texts)
    evaluate.add_argument(
        "pairs", type=Path, metavar="PAIRS.tsv", nargs="*", help="known word pairs (default: the built-in dictionary's)"
    )
    meaning = f"repeat it for several (default: all). {common.described(COMPARED_METHODS)}"
    evaluate.add_argument("--method", choices=COMPARED_METHODS, action="append", help=meaning)
    meaning = "the percentage of the pairs to give as seeds; repeat it for several (default: 20, 40 and 60)"
    evaluate.add_argument("--seeds", type=int, choices=range(20, 61, 10), action="append", help=meaning)
    evaluate.add_argument("--splits", type=common.positive, default=4, metavar="N", help="to average (default: 4)")
    evaluate.add_argument("--both-directions", action="store_true", help="also from the target to the source")
    common.add_output(evaluate, "an .html report or a .tsv table, besides the table that is printed", required=False)

    for parser in (suggest, evaluate):
        common.add_languages(parser)
        common.add_scheduler(parser)


def _suggest(options: Namespace) -> None:
    from hubalign.formats import input
    from hubalign.formats.glossaries import word_lists
    from hubalign.lexicon.known import Known
    from hubalign.lexicon.lookup import suggest
    from hubalign.lexicon.rows import Aligned

    if len(options.texts) != 2 and (options.texts or not options.aligned):
        raise HubalignError("Give a source text and a target text, or --aligned, or both.")
    inputs = [path for path in (*options.texts, options.aligned, options.seed, options.words, options.dev) if path]
    if options.output:
        protect(inputs, options.output)
    words, progress = list(dict.fromkeys(word_lists.lines(options.words))), common.progress()
    seeds, development = (list(word_lists.pairs(path)) if path else [] for path in (options.seed, options.dev))
    rows = sum(1 for _ in word_lists.pairs(options.aligned)) if options.aligned else 0
    with input.gc_paused(), _executor(options, [*options.texts, options.aligned]) as executor:
        corpora = _corpora(options, options.aligned, executor, progress)
        known, aligned = Known(seeds, options.seed is None), Aligned.line_by_line(rows, corpora) if rows else None
        found = suggest(corpora, known, words, options.top, options.method, development, aligned, executor, progress)
    if seeds and not len(known.given(corpora)):
        common.say(f"{options.seed}: no pair occurs in the text, so none helped. The source word must come first.")
    if absent := [word for word in words if word not in found]:
        common.say(
            f"{options.words}: {len(absent)} left out, since they need source text in which they occur: "
            + ", ".join(absent[:20])
        )
    lines = ["source\trank\ttarget\tscore\n"]
    for word, candidates in found.items():
        lines += [f"{word}\t{place}\t{name}\t{score:.6g}\n" for place, (name, score) in enumerate(candidates, 1)]
    common.emit("".join(lines), options.output)


def _evaluate(options: Namespace) -> None:
    from hubalign.formats.glossaries import word_lists
    from hubalign.lexicon import experiment
    from hubalign.report import hubs

    if output := options.output:
        if output.suffix.lower() not in (".html", ".tsv"):
            raise FileError(output, "the name's ending picks the format, and must be .html or .tsv")
        if not output.parent.is_dir():  # better said now than after the experiment
            raise FileError(output, "there is no such folder")
        protect([*options.texts, *options.pairs], output)
    pairs, progress = [pair for path in options.pairs for pair in word_lists.pairs(path)], common.progress()
    methods = [each for each in COMPARED_METHODS if each in (options.method or COMPARED_METHODS)]
    shares = sorted(set(options.seeds or experiment.SHARES))
    with _executor(options, options.texts) as executor:
        corpora = _corpora(options, None, executor, progress)
        pairs = pairs or experiment.dictionary_pairs(corpora)
        directions = [(corpora, pairs), (corpora[::-1], [pair[::-1] for pair in pairs])][: 1 + options.both_directions]
        outcomes = [experiment.run(*each, methods, shares, options.splits, executor, progress) for each in directions]
    common.emit(hubs.table(outcomes), None)
    if output:
        common.emit(hubs.page(outcomes) if output.suffix.lower() == ".html" else hubs.table(outcomes, True), output)


def _executor(options: Namespace, texts: list[Path | None]) -> AbstractContextManager[Executor]:
    from hubalign.jobs import executors

    sizes = (p.stat().st_size * (3 if p.suffix in (".gz", ".xz") else 1) for p in texts if p and p.is_file())
    return executors.executor(options.scheduler, large=sum(sizes) > _LARGE)


def _corpora(options: Namespace, aligned: Path | None, executor: Executor, progress: Progress) -> "Corpora":
    """Aligned sentences come first in each."""
    from hubalign.formats.glossaries import word_lists
    from hubalign.languages import code, detect, meanings
    from hubalign.lexicon.corpus import Corpus

    def sentences(side: int) -> Iterator[str]:
        rows = (pair[side] for pair in word_lists.pairs(aligned)) if aligned else ()
        return chain(rows, word_lists.lines(options.texts[side]) if options.texts else ())

    def counted(side: int) -> Iterator[str]:
        for number, sentence in enumerate(sentences(side)):
            if number % 100_000 == 0:
                progress(f"Reading the {('source', 'target')[side]} text from line {number + 1:,}", 0)
            yield sentence

    meanings.prepare(progress)
    source, target = (
        Corpus.of(code(given) if given else detect(sentences(side)), counted(side), executor)
        for side, given in enumerate((options.source_lang, options.target_lang))
    )
    return source, target
