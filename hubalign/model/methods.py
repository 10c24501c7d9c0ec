"""The names of the methods, kept here so that listing them loads no numeric library."""

from hubalign.model.transcript import Bitext

METHODS = {
    "naive": "one-to-one in order",
    "length": "sentence lengths only",
    "lexical": "words and lengths, no times",
    "timed": "words, lengths and times",
    "embedding": "all of those and a neural sentence encoder, which is an optional extra",
}
LEXICON_METHODS = {
    "best": "centering together with aligned rows, parts of compounds and spelling",
    "centering": "cosine after centering, which keeps hubs down",
    "lp": "label propagation",
    "cos": "plain cosine",
}
COMPARED_METHODS = {
    **{name: LEXICON_METHODS[name] for name in ("cos", "lp", "centering")},
    "unscaled": "centering without first scaling the vectors to unit length",
    "csls": "cosine less the mean cosine of each word's 10 nearest in the other language",
    "best": LEXICON_METHODS["best"],
}


def default_method(bitext: Bitext) -> str:
    """`timed` if both sides have times, and otherwise `lexical`."""
    sides = bitext.source.sentences, bitext.target.sentences
    return "timed" if all(any(sentence.start is not None for sentence in side) for side in sides) else "lexical"
