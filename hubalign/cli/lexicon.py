"""The commands that find word pairs."""

from argparse import Namespace
from pathlib import Path

from hubalign.cli import common
from hubalign.model import HubalignError
from hubalign.model.methods import LEXICON_METHODS


def add(commands: common.Commands) -> None:
    lexicon = commands.add_parser("lexicon", help="find word pairs").add_subparsers(metavar="COMMAND", required=True)
    suggest = lexicon.add_parser("suggest", help="rank translations for given words")
    suggest.set_defaults(run=_suggest)
    suggest.add_argument(
        "texts", type=Path, metavar="TEXT", nargs="*", help="source and target text, a sentence a line"
    )
    suggest.add_argument("--aligned", type=Path, metavar="PAIRS.tsv", help="sentence pairs: source, tab, target")
    suggest.add_argument("--seed", type=Path, metavar="S.tsv", help="word pairs to use in place of the dictionary")
    suggest.add_argument("--words", type=Path, metavar="W.txt", required=True, help="source words, one a line")
    suggest.add_argument("--dev", type=Path, metavar="D.tsv", help="word pairs whose source words give the centroid")
    suggest.add_argument(
        "--top", type=common.positive, default=10, metavar="K", help="candidates for each word (default: 10)"
    )
    suggest.add_argument("--method", choices=LEXICON_METHODS, default="best", help=common.described(LEXICON_METHODS))
    common.add_output(suggest, "a .tsv file (default: standard output)", required=False)
    common.add_languages(suggest)


def _suggest(options: Namespace) -> None:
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
    extractor = Extractor(Known((source, target), seeds, builtin=options.seed is None), rows, texts, common.progress())
    rankings = rank(extractor, words, options.top, options.method, [word for word, _ in development])
    if absent := [word for word in words if word not in rankings]:
        common.say(
            f"{options.words}: not in the source text, so left out: {', '.join(absent[:20])} ({len(absent)} in all)"
        )
    lines = ["source\trank\ttarget\tscore\n"]
    for word, ranking in rankings.items():
        lines += [f"{word}\t{place}\t{name}\t{score:.6f}\n" for place, (name, score) in enumerate(ranking, 1)]
    common.emit("".join(lines), options.output)
