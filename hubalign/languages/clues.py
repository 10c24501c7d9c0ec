"""Clues: all that a word, or a run of words, may share with its partner in another language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign.languages import numbers
from hubalign.languages.dictionaries import compounds, meanings
from hubalign.languages.dictionaries.concepts import Clue
from hubalign.languages.dictionaries.dictionary import Dictionary
from hubalign.languages.dictionaries.meanings import Meaning
from hubalign.languages.registry import get_language
from hubalign.languages.word import PartOfSpeech
from hubalign.languages.words import TokenizedText


class ClueRuns(NamedTuple):
    """Runs of tokens that carry one kind of clue."""

    clue: Clue
    start: NDArray[np.intp]
    stop: NDArray[np.intp]
    meaning: NDArray[np.intp]
    """For each run, a place in `meanings`."""
    meanings: Sequence[Meaning]


def find(text: TokenizedText, language: str, other_language: str, builtin: bool = True) -> Iterator[ClueRuns]:
    """The clues of a text's content words. Without `builtin`, no dictionary is read."""
    rules, other = get_language(language), get_language(other_language)
    content = np.array([rules.is_content(word) for word in text.words], dtype=bool)
    words = [word for word, kept in zip(text.words, content, strict=True) if kept]
    at = np.flatnonzero(content[text.tokens])
    which = (np.cumsum(content) - 1)[text.tokens[at]]
    yield ClueRuns(Clue.WORD, at, at + 1, which, [meanings.of_word(w, language, other.code, builtin) for w in words])
    parts = [rules.part_concepts(word, other, builtin) for word in words]
    for clue in sorted({clue for each in parts for clue in each}):
        yield ClueRuns(clue, at, at + 1, which, [tuple(each.get(clue, {}).items()) for each in parts])
    values = list(numbers.runs(text, language))
    yield _listed(Clue.NUMBER, [(run, ((f"#{value}", 1),)) for run, value in values])
    dictionary = rules.dictionary
    if builtin and dictionary and dictionary.gloss_language == other.code:
        for found in compounds.find(text, dictionary):
            senses = [meanings.of_compound(headword, dictionary) for headword in found.headwords]
            yield ClueRuns(Clue.COMPOUND, found.start, found.start + found.size, found.headword, senses)
        yield _listed(Clue.COMPOUND, list(_counted(text, [run for run, _ in values], dictionary)))


def _counted(text: TokenizedText, runs: Sequence[range], dictionary: Dictionary) -> Iterator[tuple[range, Meaning]]:
    """Numbers that are a headword together with the next word, as the names of months may be."""
    for run in runs:
        if run.stop < text.first[text.sentence[run.start] + 1]:
            *number, counter = (text.words[token] for token in text.tokens[run.start : run.stop + 1].tolist())
            if counter.kind is not PartOfSpeech.PUNCTUATION:
                headword = dictionary.as_headword("".join(word.text for word in number) + counter.text)
                yield range(run.start, run.stop + 1), meanings.of_compound(headword, dictionary)


def _listed(clue: Clue, found: Sequence[tuple[range, Meaning]]) -> ClueRuns:
    start = np.array([run.start for run, _ in found], dtype=np.intp)
    stop = np.array([run.stop for run, _ in found], dtype=np.intp)
    places: dict[Meaning, int] = {}
    which = np.array([places.setdefault(meaning, len(places)) for _, meaning in found], dtype=np.intp)
    return ClueRuns(clue, start, stop, which, list(places))
