"""The pairs worth an annotator's glance: strong ones that the dictionary lacks."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from hubalign.lexicon.corpus import MIN_COUNT
from hubalign.lexicon.extractor import Extractor, TextRow
from hubalign.lexicon.known import Known
from hubalign.lexicon.terms import Term
from hubalign.model import Progress, Suggestion, WordPair, quiet
from hubalign.model.pair import Evidence, Example, Phrase

_WEAKEST = 0.22
_RIVAL = 0.95, 0.75  # a pair must score these shares of the best that each of its terms has
_EXAMPLES = 3
_SEEDS_TO_STAND_ALONE = 500  # with fewer, contexts only support what the rows show


def suggest(
    known: Known, rows: Sequence[TextRow], texts: Mapping[int, Sequence[str]] | None = None, progress: Progress = quiet
) -> list[Suggestion]:
    """Best first. The known pairs' languages must be in the order that WordPair gives them."""
    extractor = Extractor(known, rows, texts, progress)
    extractor.space.center()
    progress("Weighing the rows", 0.85)
    found = {suggestion.pair: suggestion for suggestion in _from_rows(extractor, rows)}
    paired = {pair.first for pair in found}
    alone = (each for each in _from_contexts(extractor, rows, texts or {}) if each.pair.first not in paired)
    return sorted([*found.values(), *alone], key=lambda suggestion: (-suggestion.score, suggestion.pair))


def _from_rows(extractor: Extractor, rows: Sequence[TextRow]) -> Iterator[Suggestion]:
    source, target = extractor.indexes
    met, similarity = extractor.meetings(np.arange(len(source.terms)), floor=0.15)
    best = np.zeros(len(source.terms)), np.zeros(len(target.terms))
    np.maximum.at(best[0], met.source, met.score)
    np.maximum.at(best[1], met.target, met.score)
    rival = np.maximum(_RIVAL[0] * best[0][met.source], _RIVAL[1] * best[1][met.target])
    for at in np.flatnonzero((met.score >= _WEAKEST) & (met.score >= rival)):
        s, t = met.source[at], met.target[at]
        pair = _new_pair(extractor.known, source.terms[s], target.terms[t])
        shared = [rows[row] for row in np.intersect1d(source.rows(s), target.rows(t))]
        # Words that meet in one sentence, however many interpreters rendered it, need their parts to agree.
        if pair is None or (met.fit[at] < 0.55 and min(len({row[k] for row in shared}) for k in (0, 1)) < 2):
            continue
        evidence = [Phrase(Evidence.ROWS, {"together": len(shared), "rows": len(source.rows(s)), "term": pair.first})]
        if met.fit[at] >= 0.5:
            evidence.append(Phrase(Evidence.PARTS, {}))
        if similarity[at] >= 0.2:
            evidence.append(_contexts(similarity[at]))
        shared.sort(key=lambda row: len(row.source) / max(row.weight, 0.01))
        examples = tuple({row.source: Example(row.source, row.target, row.talk, row.row) for row in shared}.values())[
            :_EXAMPLES
        ]
        yield Suggestion(pair, round(float(met.score[at]), 3), tuple(evidence), examples)


def _from_contexts(
    extractor: Extractor, rows: Sequence[TextRow], texts: Mapping[int, Sequence[str]]
) -> Iterator[Suggestion]:
    """For the rows' common nouns that no seed covers: their nearest candidate, if they are its nearest too."""
    source, target, space = extractor.source, extractor.target, extractor.space
    if len(space.seeds) < _SEEDS_TO_STAND_ALONE or not texts:
        return
    words, candidates = (
        corpus.candidates[corpus.counts[corpus.candidates] >= MIN_COUNT] for corpus in (source, target)
    )
    in_rows = extractor.indexes[0].numbers
    asked = np.array([word for word in np.setdiff1d(words, space.seeds[:, 0]) if source.words[word] in in_rows])
    if not len(asked) or not len(candidates):
        return
    theirs = space.vectors(1, candidates)
    nearest = np.concatenate([(space.vectors(0, block) @ theirs.T).argmax(1) for block in _blocks(asked)])
    theirs = theirs[nearest]
    similarity = (space.vectors(0, asked) * theirs).sum(1)
    rival = np.max([(space.vectors(0, block) @ theirs.T).max(0) for block in _blocks(words)], axis=0)
    for at in np.flatnonzero((similarity >= rival - 1e-5) & (similarity > 0.3)):
        first, second = source.words[asked[at]], target.words[candidates[nearest[at]]]
        pair = _new_pair(extractor.known, *(Term(text, text, (), True) for text in (first, second)))
        if pair:
            sentences = (*(row.target for row in rows), *texts.get(1, ()))
            example = rows[extractor.indexes[0].rows(in_rows[first])[0]].source
            examples = (Example(example, next((text for text in sentences if second in text.lower()), "")),)
            evidence = _contexts(similarity[at]), Phrase(Evidence.APART, {})
            yield Suggestion(pair, round(_WEAKEST * float(similarity[at]), 3), evidence, examples)


def _blocks(words: np.ndarray) -> list[np.ndarray]:
    return np.array_split(words, len(words) // 512 + 1)


def _contexts(similarity: float) -> Phrase:
    return Phrase(Evidence.CONTEXTS, {"cosine": f"{similarity:.2f}"})


def _new_pair(known: Known, source: Term, target: Term) -> WordPair | None:
    trivial = min(len(source.key), len(target.key)) < 2 or source.key.lower() == target.key
    if trivial or known.has(source.key, target.key):
        return None
    return WordPair.of(known.languages[0], source.text, known.languages[1], target.text)
