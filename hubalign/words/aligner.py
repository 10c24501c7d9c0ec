"""The word aligner, which learns from a project's talks and links the words of any rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hubalign.model import AlignedBitext, Progress, Side, WordPair, no_progress
from hubalign.model.excerpt import Excerpt
from hubalign.words.counts import LinkStatistics
from hubalign.words.decisions import TermVotes, marked_links, term_votes
from hubalign.words.linker import TextLinker
from hubalign.words.links import TextSpan, WordAlignment, WordLink
from hubalign.words.parallel_words import ParallelWords, languages_of
from hubalign.words.weights import Sources, WordWeights, builtin_weights

Languages = tuple[str, str]


class WordAligner:
    """Links words, and keeps what a project has taught it. It holds no text, and can be sent to another process."""

    def __init__(
        self, glossary: Iterable[WordPair] = (), weights: WordWeights | None = None, builtin: bool = True
    ) -> None:
        """Without `builtin`, no dictionary is read and nothing that was fitted to a pair of languages."""
        self.glossary = list(glossary)
        self._weights, self._builtin = weights or builtin_weights(), builtin
        self.statistics: dict[Languages, LinkStatistics] = {}
        """For each pair of languages, what `link_talks` has counted."""
        self._votes: dict[Languages, TermVotes] = {}

    def link_talks(self, talks: Sequence[AlignedBitext], progress: Progress = no_progress) -> list[WordAlignment]:
        """Learn afresh from all of the talks, and link each one. Their order makes no difference."""
        self.learn_decisions(talks)
        self.statistics = {}
        found: dict[int, WordAlignment] = {}
        for languages, numbers in _by_languages(talks).items():
            linker = self._linker([talks[number] for number in numbers])
            self.statistics[languages], pairs = linker.learn_and_score(progress)
            found |= dict(zip(numbers, linker.alignments(pairs), strict=True))
        return [_with_marked(talk, found[number], range(len(talk.links))) for number, talk in enumerate(talks)]

    def learn_decisions(self, talks: Sequence[AlignedBitext]) -> None:
        """Take up the glossary and the links that people have made, as they now stand. This is quick."""
        self._votes = {
            languages: term_votes(languages, self.glossary, [talks[number] for number in numbers])
            for languages, numbers in _by_languages(talks, ordered=False).items()
        }

    def link_rows(self, talk: AlignedBitext, rows: range) -> WordAlignment:
        """The links with an end in some rows, and their stretches. The time does not grow with the talk."""
        if not rows:
            return WordAlignment([], [])
        # A neighbour's words are free or not by its own links, and those that cross its far cut.
        excerpt = Excerpt.around(talk, rows, context=2)
        linker = self._linker([excerpt.bitext])
        (found,) = linker.alignments(linker.score(self.statistics.get(languages_of(talk), LinkStatistics())))
        own = range(rows.start - excerpt.rows.start, rows.stop - excerpt.rows.start)
        return _shifted(_with_marked(excerpt.bitext, found, own), excerpt.start)

    def _linker(self, talks: Sequence[AlignedBitext]) -> TextLinker:
        text = ParallelWords(talks)
        if text.languages not in self._votes:
            self._votes[text.languages] = term_votes(text.languages, self.glossary, [])
        sources = Sources.of(text.languages) if self._builtin else Sources.NONE
        return TextLinker(text, sources, self._weights, self._votes[text.languages])


def _by_languages(talks: Sequence[AlignedBitext], ordered: bool = True) -> dict[Languages, list[int]]:
    """The talks' numbers. An order that follows from the text alone makes every sum round the same way."""

    def contents(number: int) -> list[list[str]]:
        return [[sentence.text for sentence in talks[number].on(side).sentences] for side in Side]

    groups = defaultdict(list)
    for number in sorted(range(len(talks)), key=contents) if ordered else range(len(talks)):
        groups[languages_of(talks[number])].append(number)
    return groups


def _with_marked(talk: AlignedBitext, found: WordAlignment, rows: range) -> WordAlignment:
    """With the links that people have made, in order, and narrowed to some rows."""
    row_of = [[row for row, link in enumerate(talk.links) for _ in link.on(side)] for side in Side]
    marked = [
        WordLink(source, target, 1.0, row_of[1][target.sentence] - row_of[0][source.sentence], by_person=True)
        for source, target, accepted in marked_links(talk)
        if accepted
    ]
    links = (
        link
        for link in (*found.links, *marked)
        if row_of[0][link.source.sentence] in rows or row_of[1][link.target.sentence] in rows
    )
    stretches = (each for each in found.stretches if row_of[each.side][each.span.sentence] in rows)
    return WordAlignment(sorted(links), sorted(stretches))


def _shifted(found: WordAlignment, by: tuple[int, int]) -> WordAlignment:
    def moved(span: TextSpan, side: Side) -> TextSpan:
        return span._replace(sentence=span.sentence + by[side])

    return WordAlignment(
        [x._replace(source=moved(x.source, Side.SOURCE), target=moved(x.target, Side.TARGET)) for x in found.links],
        [x._replace(span=moved(x.span, x.side)) for x in found.stretches],
    )
