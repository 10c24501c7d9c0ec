"""Finding many terms in a text at once, with no tokeniser."""

from collections import defaultdict
from collections.abc import Iterable

from hubalign.model.word_pair import spans

_KEY = 3  # characters at the start of a term, by which it is looked up


class TermFinder:
    """Looks for the terms of a glossary in any case, with hyphens for spaces, and in the plural."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for term in set(terms):
            if words := term.lower().replace("-", " ").split():
                self._by_start[(words[0].removesuffix("y") or "y")[:_KEY]].append(term)

    def found(self, text: str) -> dict[str, list[tuple[int, int]]]:
        """Where each term stands that the text has."""
        lower = "".join(text.lower().split()) if self._by_start else ""
        starts = {lower[at : at + size] for at in range(len(lower)) for size in range(1, _KEY + 1)}
        likely = (term for start in starts & self._by_start.keys() for term in self._by_start[start])
        return {term: places for term in likely if (places := spans(text, term))}

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where any of the terms stands, in order."""
        return sorted(span for places in self.found(text).values() for span in places)
