"""Two invented languages that say the same kinds of things in unrelated words."""

from itertools import product

import numpy as np

from hubalign.lexicon.corpus.monolingual import Corpus

LANGUAGES = "xx", "yy"


def vocabulary(size):
    """The true word pairs. The two languages share no letter."""
    spelt = (["".join(each) for each in product(letters, repeat=4)] for letters in ("bcdfg", "mnpst"))
    one, two = (np.random.default_rng(k).permutation(each)[:size].tolist() for k, each in enumerate(spelt))
    return list(zip(one, two, strict=True))


def sentences(size, count, seed):
    """Walks on one fixed graph, so that each word has its own company."""
    following, chance = np.random.default_rng(0).integers(size, size=(size, 4)), np.random.default_rng(seed)
    walks = [chance.integers(size, size=count)]
    for _ in range(5):
        walks.append(following[walks[-1], chance.integers(4, size=count)])
    return np.column_stack(walks).tolist()


def texts(size=80, count=1500, aligned=False):
    """Both texts, and the true word pairs."""
    pairs = vocabulary(size)
    spoken = [
        [" ".join(pairs[word][side] for word in each) for each in sentences(size, count, 1 if aligned else 1 + side)]
        for side in (0, 1)
    ]
    return spoken, pairs


def corpora(spoken):
    """Both texts, tokenised."""
    return tuple(Corpus.of(language, text) for language, text in zip(LANGUAGES, spoken, strict=True))
