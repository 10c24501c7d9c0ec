"""The best candidates for given words, however weak."""

from collections.abc import Sequence

import numpy as np

from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.terms import key
from hubalign.model import HubalignError
from hubalign.text import meanings
from hubalign.text.words import words as split

Ranking = list[tuple[str, float]]

_BLOCK = 256  # words at a time, so that no vocabulary-by-vocabulary matrix is held
_SPELLING = 0.25  # what full agreement in sound or spelling adds to a cosine


def rank(
    extractor: Extractor, words: Sequence[str], top: int, method: str = "best", development: Sequence[str] = ()
) -> dict[str, Ranking]:
    """Words that the text lacks are left out. `development` names the words to center on."""
    source, target, space = extractor.source, extractor.target, extractor.space
    aligned = method == "best" and bool(extractor.indexes[0].terms)
    if not len(space.seeds) and not aligned:
        raise HubalignError("No seed pair occurs in the texts. Give pairs whose words do, source word first.")
    keys = {word: word if word in source.index else key(word, source.language) for word in (*words, *development)}
    if method != "cos":
        space.center([source.index[keys[word]] for word in development if keys[word] in source.index])
    found = [word for word in dict.fromkeys(words) if keys[word] in source.index]
    names = [target.words[number] for number in target.candidates]
    candidates = space.vectors(1, target.candidates)
    spellings = [_spelling(extractor, 1, name) for name in names] if method == "best" else []
    rankings: dict[str, Ranking] = {}
    for start in range(0, len(found), _BLOCK):
        block = found[start : start + _BLOCK]
        scores = space.vectors(0, [source.index[keys[word]] for word in block]) @ candidates.T
        if method == "best":
            asked = [_spelling(extractor, 0, keys[word]) for word in block]
            scores = (scores + _SPELLING * meanings.agreement(asked, spellings).toarray()) / (1 + _SPELLING)
        for word, row in zip(block, scores, strict=True):
            rankings[word] = [(names[at], float(row[at])) for at in np.argsort(-row, kind="stable")[:top]]
    if aligned:
        for word, met in _from_rows(extractor, {word: keys[word] for word in words}).items():
            # A word that shares no row with this one comes after all that do.
            rest = [(name, score - 1) for name, score in rankings.get(word, ()) if name not in met]
            rankings[word] = [*sorted(met.items(), key=lambda item: -item[1]), *rest][:top]
    return {word: rankings[word] for word in words if word in rankings}


def _spelling(extractor: Extractor, side: int, text: str) -> meanings.Meaning:
    parts = split(text, extractor.known.languages[side])
    return tuple(
        (concept, strength / len(parts) ** 2)
        for part in parts
        for concept, strength in extractor.known.meaning(side, part)
    )


def _from_rows(extractor: Extractor, keys: dict[str, str]) -> dict[str, dict[str, float]]:
    source, target = extractor.indexes
    numbers = {word: source.numbers[each] for word, each in keys.items() if each in source.numbers}
    found, _ = extractor.meetings(np.array(sorted(set(numbers.values())), dtype=np.intp), floor=0.01)
    met: dict[int, dict[str, float]] = {number: {} for number in numbers.values()}
    for s, t, score in zip(found.source.tolist(), found.target.tolist(), found.score.tolist(), strict=True):
        met[s][target.terms[t].key] = score
    return {word: met[number] for word, number in numbers.items()}
