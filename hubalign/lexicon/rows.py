"""What aligned rows say of term pairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hubalign.lexicon.known import Known
from hubalign.lexicon.terms import Term, terms
from hubalign.text import meanings
from hubalign.text.word import Kind, Word

Numbers = NDArray[np.intp]
Values = NDArray[np.float64]

_LONGEST_ROW = 400  # words on a side; a longer row pairs everything with everything and says nothing
_BLOCK = 2000  # terms at a time


@dataclass(frozen=True)
class Meetings:
    """Term pairs that share rows."""

    source: Numbers
    target: Numbers
    score: Values
    fit: Values
    """How far the parts of each term translate those of the other, by dictionary or by sound."""


class Index:
    """One side of the rows: which words and which terms each row holds."""

    def __init__(self, rows: Sequence[Sequence[Word]], language: str) -> None:
        self.words: list[Word] = []
        self.terms: list[Term] = []
        self.numbers: dict[str, int] = {}
        self._word_numbers: dict[str, int] = {}
        whole: Counter[int] = Counter()
        seen: Counter[int] = Counter()
        words_in, terms_in = [], []
        for row in rows:
            usable = row if len(row) <= _LONGEST_ROW else ()
            words_in.append({self._word(word) for word in usable if word.kind <= Kind.SUFFIX})
            found = [(self._term(term), term.whole) for term in terms(usable, language)]
            terms_in.append({number for number, _ in found})
            seen.update(number for number, _ in found)
            whole.update(number for number, is_whole in found if is_whole)
        parts = [{self._word(word) for word in term.parts} for term in self.terms]
        self.row_words, self.parts = _incidence(words_in, len(self.words)), _incidence(parts, len(self.words))
        self.row_terms = _incidence(terms_in, len(self.terms))
        self.rows_of = self.row_terms.T.tocsr()
        self.alone = np.array([whole[number] / seen[number] for number in range(len(self.terms))])
        """The share of each term's occurrences that are not part of a longer one."""

    def rows(self, term: int) -> NDArray[np.int32]:
        return self.rows_of.indices[self.rows_of.indptr[term] : self.rows_of.indptr[term + 1]]

    def _word(self, word: Word) -> int:
        number = self._word_numbers.setdefault(word.base, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def _term(self, term: Term) -> int:
        number = self.numbers.setdefault(term.key, len(self.terms))
        if number == len(self.terms):
            self.terms.append(term)
        return number


def meetings(source: Index, target: Index, weights: Values, known: Known, asked: Numbers, floor: float) -> Meetings:
    """For the source terms asked for, the target terms whose Dice coefficient with them is above `floor`."""
    agreement = meanings.agreement(
        *([known.meaning(k, w) for w in side.words] for k, side in enumerate((source, target)))
    )
    links = _word_links(source.row_words, target.row_words, weights, agreement).maximum(agreement.sqrt())
    totals = np.asarray(source.rows_of @ weights), np.asarray(target.rows_of @ weights)
    weighted = csr_array(target.row_terms.multiply(weights[:, None]))
    blocks = []
    for block in np.array_split(asked, len(asked) // _BLOCK + 1):
        shared = csr_array(source.rows_of[block] @ weighted).tocoo()
        s, t = block[shared.row], shared.col.astype(np.intp)
        dice = 2 * shared.data / (totals[0][s] + totals[1][t])
        s, t, count, dice = (each[dice > floor] for each in (s, t, shared.data, dice))
        covered, fit = (_coverage(source.parts[s], target.parts[t], each) for each in (links, agreement.sqrt()))
        standing = (0.55 + 0.45 * np.sqrt(source.alone[s])) * (0.7 + 0.3 * np.sqrt(target.alone[t]))
        blocks.append((s, t, np.sqrt(dice * count / (count + 1)) * (0.05 + 0.95 * covered) * standing, fit))
    return Meetings(*(np.concatenate(each) for each in zip(*blocks, strict=True)))


def _incidence(sets: Sequence[set[int]], width: int) -> "csr_array[np.float64]":
    rows = np.repeat(np.arange(len(sets)), [len(each) for each in sets]).astype(np.int32)
    columns = np.array([number for each in sets for number in each], dtype=np.int32)
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(sets), width))


def _crossed(left: "csr_array[np.float64]", right: "csr_array[np.float64]") -> tuple[Numbers, Numbers, Numbers]:
    """Every two entries that the matrices have in one row: that row, and each entry's position."""
    widths = np.diff(right.indptr)
    sizes = np.diff(left.indptr).astype(np.intp) * widths
    row = np.repeat(np.arange(len(sizes)), sizes)
    nth = np.arange(len(row)) - (np.cumsum(sizes) - sizes)[row]
    return row, left.indptr[row] + nth // widths[row], right.indptr[row] + nth % widths[row]


def _at(matrix: "csr_array[np.float64]", rows: NDArray[np.integer], columns: NDArray[np.integer]) -> Values:
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def _word_links(
    source: "csr_array[np.float64]", target: "csr_array[np.float64]", weights: Values, prior: "csr_array[np.float64]"
) -> "csr_array[np.float64]":
    """How often two words are partners when they meet.

    The words of a row compete for partners, so that one which the dictionary explains is not free for another.
    """
    row, x, y = _crossed(source, target)
    keys, pair = np.unique(source.indices[x].astype(np.intp) * target.shape[1] + target.indices[y], return_inverse=True)
    u, v = np.divmod(keys, max(target.shape[1], 1))
    known, met = _at(prior, u, v), np.bincount(pair, weights[row])
    occurrences = np.asarray(source.T @ weights)[u] + np.asarray(target.T @ weights)[v]
    linked = met
    for _ in range(5):
        odds = (2 * linked / (occurrences + 2) * met / (met + 1) + known)[pair]
        mass = odds / np.sqrt((np.bincount(x, odds)[x] + 0.05) * (np.bincount(y, odds)[y] + 0.05))
        linked = np.bincount(pair, mass * weights[row])
    return csr_array((linked / (met + 1), (u, v)), shape=prior.shape)


def _coverage(
    source: "csr_array[np.float64]", target: "csr_array[np.float64]", links: "csr_array[np.float64]"
) -> Values:
    """For pairs of terms, given by their parts: the share of each one's parts that have a link, multiplied."""
    _, x, y = _crossed(source, target)
    strength = _at(links, source.indices[x], target.indices[y])
    product = np.ones(source.shape[0])
    for parts, position in ((source, x), (target, y)):
        best = parts.copy()
        best.data[:] = 0
        np.maximum.at(best.data, position, strength)
        product *= np.minimum(1.3 * best.sum(axis=1) / np.diff(parts.indptr), 1)
    return product
