"""A proposed pair as an annotator sees it: its spelling, its evidence in words, and examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hubalign.lexicon import terms
from hubalign.lexicon.collection import Shelf, Table
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.known import Known
from hubalign.lexicon.proposals import Proposals
from hubalign.model import Suggestion, WordPair
from hubalign.model.word_pair import Evidence, Example, Phrase

_EXAMPLES = 3


class _Seen(NamedTuple):
    """What does not change while the rows stay as they are."""

    pair: WordPair
    evidence: tuple[Phrase, ...]
    examples: tuple[Example, ...]
    forms: tuple[tuple[str, ...], tuple[str, ...]]


class Explainer:
    def __init__(self, extractor: Extractor, known: Known, table: Table, shelves: Sequence[Shelf]) -> None:
        self._extractor, self._known, self._table, self._shelves = extractor, known, table, shelves
        self._holders = extractor.rows.holders, extractor.rows.nouns.T.tocsr()
        self._standing: dict[tuple[int, int], tuple[tuple[str, str], bool]] = {}
        self._seen: dict[tuple[int, int], _Seen] = {}

    def squeezed(self, first: str, second: str) -> tuple[str, str]:
        """The same for all spellings of a pair."""
        ours, theirs = self._extractor.corpora
        return terms.squeezed(first, ours.language), terms.squeezed(second, theirs.language)

    def standing(self, source: int, target: int) -> tuple[tuple[str, str], bool]:
        """A pair's squeezed spelling, and whether it is no news: it is listed, or one term repeats the other."""
        if (source, target) not in self._standing:
            ours, theirs = self._extractor.corpora
            first, words = ours.spellings(source)[0], ours.words_of(source)
            forms = {first, words[0].lemma if len(words) == 1 else first} if self._extractor.has_dictionary else ()
            listed = [first, *(gloss for form in forms for gloss in self._known.glosses(form, ours.language))]
            key = self.squeezed(first, theirs.spellings(target)[0])
            self._standing[source, target] = key, any(terms.squeezed(e, theirs.language) == key[1] for e in listed)
        return self._standing[source, target]

    def explained(self, found: Proposals, method: str) -> list[Suggestion]:
        cosines = self._extractor.space.cosines(found.source, found.target) if method == "best" else found.score
        suggestions = []
        for source, target, score, sound, parts, cosine in zip(*(e.tolist() for e in (*found, cosines)), strict=True):
            seen = self._seen.get((source, target)) or self._seen.setdefault(
                (source, target), self._see(source, target)
            )
            evidence = list(seen.evidence)
            if sound >= 0.75:
                evidence.append(_phrase(Evidence.SOUND))
            elif parts >= 0.3:
                evidence.append(_phrase(Evidence.PARTS))
            if cosine >= 0.4 or method != "best":
                evidence.append(_phrase(Evidence.CONTEXTS, cosine=f"{cosine:.2f}"))
            suggestions.append(Suggestion(seen.pair, round(score, 3), tuple(evidence), seen.examples, seen.forms))
        return suggestions

    def _see(self, source: int, target: int) -> _Seen:
        corpora, numbers, table = self._extractor.corpora, (source, target), self._table
        (first, *ours), (second, *theirs) = (corpus.spellings(k) for corpus, k in zip(corpora, numbers, strict=True))
        pair = WordPair(corpora[0].language, first, corpora[1].language, second)
        one, two = (h.indices[h.indptr[k] : h.indptr[k + 1]] for h, k in zip(self._holders, numbers, strict=True))
        shared = np.intersect1d(one, two, assume_unique=True)
        if len(shared):
            evidence = [_phrase(Evidence.ROWS, together=len(shared), rows=len(one), term=first)]
            if confirmed := int(table.confirmed[shared].sum()):
                evidence.append(_phrase(Evidence.CONFIRMED, confirmed=confirmed))
            clearest = shared[np.argsort(table.obscurity[shared], kind="stable")[: 4 * _EXAMPLES]]
            distinct: dict[str, Example] = {}
            for example in map(table.example, clearest.tolist()):
                distinct.setdefault(example.first, example)
            examples = tuple(distinct.values())[:_EXAMPLES]
        else:
            evidence = [_phrase(Evidence.APART)]
            elsewhere = self._shelves[1].sentences[int(corpora[1].sentence_of(corpora[1].sample[[target]])[0])]
            examples = (table.example(int(one[table.obscurity[one].argmin()]))._replace(second=elsewhere),)
        return _Seen(pair, tuple(evidence), examples, (tuple(ours), tuple(theirs)))


def _phrase(template: Evidence, **values: str | int) -> Phrase:
    return Phrase(template.value, values)
