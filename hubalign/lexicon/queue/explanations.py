"""A proposed pair as an annotator sees it: its spelling, its evidence in words, and examples."""

from collections.abc import Sequence

import numpy as np

from hubalign.lexicon.arrays import Integers, columns_in_row
from hubalign.lexicon.corpus.talks import TalkRows
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.queue.proposals import Proposals
from hubalign.model import Suggestion, WordPair
from hubalign.model.word_pair import EvidenceTemplate, TranslatableText, UsageExample

_EXAMPLES = 3
# From these values on, a kind of evidence is worth a mention.
_MIN_SOUND, _MIN_PARTS, _MIN_COSINE = 0.75, 0.3, 0.4


class Explainer:
    """Turns proposals into suggestions. It serves while the rows stay as they are."""

    def __init__(self, extractor: Extractor, rows: TalkRows, target_sentences: Sequence[str]) -> None:
        self._extractor, self._rows, self._target_sentences = extractor, rows, target_sentences
        self._rows_by_source = extractor.row_evidence.rows_by_source
        self._rows_by_target = extractor.row_evidence.targets_by_row.T.tocsr()
        self._unscored: dict[tuple[int, int], Suggestion] = {}
        """What the rows alone say of each pair."""

    def suggestions(self, found: Proposals, method: str) -> list[Suggestion]:
        """A suggestion for each proposal of the method, in order."""
        cosines = self._extractor.space.cosines(found.source, found.target) if method == "best" else found.score
        suggestions = []
        for index, terms in enumerate(zip(found.source.tolist(), found.target.tolist(), strict=True)):
            if terms not in self._unscored:
                self._unscored[terms] = self._from_rows(*terms)
            unscored = self._unscored[terms]
            evidence = list(unscored.evidence)
            if found.sound[index] >= _MIN_SOUND:
                evidence.append(EvidenceTemplate.SOUND.filled())
            elif found.parts[index] >= _MIN_PARTS:
                evidence.append(EvidenceTemplate.PARTS.filled())
            if cosines[index] >= _MIN_COSINE or method != "best":
                evidence.append(EvidenceTemplate.CONTEXTS.filled(cosine=f"{cosines[index]:.2f}"))
            suggestions.append(unscored._replace(score=round(float(found.score[index]), 3), evidence=tuple(evidence)))
        return suggestions

    def _from_rows(self, source_term: int, target_term: int) -> Suggestion:
        source, target = self._extractor.corpora
        source_text, *source_forms = source.spellings(source_term)
        target_text, *target_forms = target.spellings(target_term)
        source_rows = columns_in_row(self._rows_by_source, source_term)
        shared = np.intersect1d(source_rows, columns_in_row(self._rows_by_target, target_term), assume_unique=True)
        evidence: list[TranslatableText]
        if len(shared):
            evidence = [EvidenceTemplate.ROWS.filled(together=len(shared), rows=len(source_rows), term=source_text)]
            if confirmed := int(self._rows.confirmed[shared].sum()):
                evidence.append(EvidenceTemplate.CONFIRMED.filled(confirmed=confirmed))
            examples = self._clearest_examples(shared)
        else:
            evidence = [EvidenceTemplate.APART.filled()]
            [sentence] = target.sentence_of(target.first_occurrence[[target_term]]).tolist()
            examples = (self._clearest_examples(source_rows)[0]._replace(second=self._target_sentences[sentence]),)
        pair = WordPair(source.language, source_text, target.language, target_text)
        return Suggestion(pair, 0, tuple(evidence), examples, forms=(tuple(source_forms), tuple(target_forms)))

    def _clearest_examples(self, rows: Integers) -> tuple[UsageExample, ...]:
        """No two have the same first side, as the renditions of one sentence would."""
        clearest = rows[np.argsort(self._rows.example_cost[rows], kind="stable")[: 4 * _EXAMPLES]]
        distinct: dict[str, UsageExample] = {}
        for example in map(self._rows.example, clearest.tolist()):
            distinct.setdefault(example.first, example)
        return tuple(distinct.values())[:_EXAMPLES]
