"""Finding and replacing, blind to width, in the text as it is written and in its wording."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from hubalign.languages.scripts import UNSPACED
from hubalign.model import HubalignError
from hubalign.text import tags, wording
from hubalign.text.tags import Extent

_CHARACTER = re.compile(r".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)  # with the marks that join it
_WORD_EDGE = rf"(?!(?<=[^\W{UNSPACED}])[^\W{UNSPACED}])"  # text without spaces has one at every character
_FLAGS = re.compile(r"(?:\(\?[aiLmsux]+\))*")
_TESTED_LETTERS = 60  # for a longer query, the quick tests would not be quick


def folded(text: str) -> str:
    """The text with wide and narrow forms made alike."""
    return text if unicodedata.is_normalized("NFKC", text) else "".join(part for _, part in _parts(text))


class Substitution(NamedTuple):
    """One change that a replace makes."""

    span: Extent
    """In the text as it was."""
    old: str
    new: str
    """What will stand there, with the tags that the hit ran across."""


class Query(NamedTuple):
    """What to look for."""

    text: str
    regular: bool = False
    """Whether the text is a regular expression."""
    match_case: bool | None = None
    """By default, finding is blind to case and replacing is not."""
    whole_words: bool = False

    def spans(self, text: str) -> list[Extent]:
        """Where the hits are in the text as it is written, in order. A hit in the wording may run across tags."""
        return _search(self, bool(self.match_case)).spans(text)

    def substitutions(self, text: str, new: str, only: int | None = None) -> list[Substitution]:
        r"""What `replaced` will change, in order. A hit is left alone if replacing it would damage a tag.

        `only` picks the one of `spans` that starts there. With a regular expression, \1 or \g<name> gives a group.
        """
        match_case = only is None if self.match_case is None else self.match_case
        found, changed = [], text
        for hit in reversed(_search(self, match_case).hits(text)):
            start, stop = hit.span
            if only in (None, start):
                put = hit.rewritten(hit.filled(new) if self.regular else new)
                if put != text[start:stop] and tags.survive(changed, hit.span, put):
                    found.append(Substitution(hit.span, text[start:stop], put))
                    changed = changed[:start] + put + changed[stop:]
        return found[::-1]

    def replaced(self, text: str, new: str, only: int | None = None) -> str:
        """The text after its `substitutions`."""
        for (start, stop), _, put in reversed(self.substitutions(text, new, only)):
            text = text[:start] + put + text[stop:]
        return text

    def pattern(self, match_case: bool = False) -> re.Pattern[str]:
        """The expression for folded text. A wide bracket or question mark stands for itself."""
        parts = (part if self.regular and part == found[0] else re.escape(part) for found, part in _parts(self.text))
        source, flags = "".join(parts), re.NOFLAG if match_case else re.IGNORECASE
        try:
            pattern = re.compile(source, flags)
            if self.whole_words:
                return re.compile(f"{_WORD_EDGE}(?:{_FLAGS.sub('', source, 1)}){_WORD_EDGE}", pattern.flags)
        except (re.error, OverflowError, RecursionError) as error:
            raise HubalignError(f"That is not a regular expression: {error}.") from error
        return pattern


class _Search:
    """A query, compiled. Finding a sentence's wording is slow, so quick tests spare most sentences that work."""

    def __init__(self, query: Query, match_case: bool) -> None:
        self._query, self._pattern = query, query.pattern(match_case)
        wanted = _fixed_start(folded(query.text)) if query.regular else folded(query.text)
        self._wanted = re.compile(re.escape(wanted), re.IGNORECASE)
        self._longest_run = max(re.split(r"\W", wanted.casefold()), key=len)
        # What is hidden starts and ends with a sign or a space. In ASCII, a lone space before a word is never hidden.
        cuts = range(1, min(len(wanted), _TESTED_LETTERS))
        heads = "|".join(re.escape(wanted[:cut]) for cut in cuts)
        tails = "|".join(re.escape(wanted[-cut:]) for cut in cuts)
        is_long = len(wanted) > _TESTED_LETTERS
        gap, ascii_gap = ("", "") if is_long else (r"\W", r"(?! \w)\W")
        self._broken_off = re.compile(f"(?:{heads}){gap}", re.IGNORECASE)
        self._broken_off_in_ascii = re.compile(f"(?:{heads}){ascii_gap}", re.IGNORECASE)
        self._taken_up = re.compile(f"{gap}(?:{tails})", re.IGNORECASE)

    def spans(self, text: str) -> list[Extent]:
        written = folded(text)
        hidden = self._hidden(text, written)
        if not hidden and written == text:
            return [match.span() for match in self._pattern.finditer(text) if match[0]]
        return [hit.span for hit in self._hits(text, written, hidden)]

    def hits(self, text: str) -> list["_Hit"]:
        written = folded(text)
        return self._hits(text, written, self._hidden(text, written))

    def _hidden(self, text: str, written: str) -> Sequence[Extent]:
        """What the wording hides, if that could change the hits. `written` is the text, folded."""
        depends_on_context = self._query.regular or self._query.whole_words
        if (depends_on_context and self._wanted.search(written)) or self._may_cross(text, written):
            return wording.hidden_spans(text, close_pauses=True)
        return ()

    def _hits(self, text: str, written: str, hidden: Sequence[Extent]) -> list["_Hit"]:
        pattern = self._pattern
        hits = _View(text, ()).hits(pattern) if pattern.search(written) else []
        if hidden:
            if self._query.whole_words:  # a tag inside a word, as in go<H>od, is no edge of it
                hits = [hit for hit in hits if any(tags.overlap(hit.span, span) for span in hidden)]
            hits = sorted([*hits, *_View(text, hidden).hits(pattern)], key=lambda hit: hit.span[0])
        if len(hits) < 2:
            return hits
        apart: list[_Hit] = []
        for hit in hits:
            if not apart or hit.span[0] >= apart[-1].span[1]:
                apart.append(hit)
        return apart

    def _may_cross(self, text: str, written: str) -> bool:
        """Whether a hit could run across something hidden."""
        head = (self._broken_off_in_ascii if text.isascii() else self._broken_off).search(written)
        if not head or not self._taken_up.search(written, head.start()):
            return False
        bare = unicodedata.normalize("NFKC", tags.replaced(text, "")).casefold()
        return self._longest_run in bare.replace(" ", "").replace(")", "")


_search = lru_cache(maxsize=8)(_Search)


def _fixed_start(expression: str) -> str:
    """Letters that every hit of a regular expression starts with, where that is plain to see."""
    found = None if "|" in expression else re.match(r"(?:\^|\\b)?(\w+)(?![*?{(])", expression)
    return found[1] if found else ""


class _View:
    """A text folded, and with some stretches left out."""

    def __init__(self, text: str, hidden: Sequence[Extent]) -> None:
        self.text, self._hidden = text, hidden
        self._shown = tags.without(text, hidden) if hidden else text
        self._folded = folded(self._shown)

    def hits(self, pattern: re.Pattern[str]) -> list["_Hit"]:
        return [_Hit(self, match) for match in pattern.finditer(self._folded) if match[0]]

    def places(self, start: int, stop: int) -> Sequence[int]:
        """The offsets in the text of what the view has between two offsets."""
        if start < stop and self._folded != self._shown:
            start, stop = self._unfolded[start][0], self._unfolded[stop - 1][1]
        return self._shown_places[start:stop] if self._hidden else range(start, stop)

    @cached_property
    def _unfolded(self) -> list[Extent]:
        return [character.span() for character, part in _parts(self._shown) for _ in part]

    @cached_property
    def _shown_places(self) -> list[int]:
        edges = [0, *chain.from_iterable(self._hidden), len(self.text)]
        return list(chain.from_iterable(map(range, edges[::2], edges[1::2])))


class _Hit:
    def __init__(self, view: _View, match: re.Match[str]) -> None:
        self._view, self._match = view, match
        places = self._places(0)
        self.span = places[0], places[-1] + 1

    def filled(self, template: str) -> str:
        """The template with its groups, as the text spells them."""

        def group(reference: re.Match[str]) -> str:
            name = reference[1] or reference[2]
            if not name:
                return "\\"
            try:
                places = self._places(int(name) if name.isdecimal() else name)
            except IndexError:
                raise HubalignError(f"The expression has no group {name}.") from None
            return "".join(self._view.text[at] for at in places)

        return re.sub(r"\\(?:(\d)|g<(\w+)>|\\)", group, template)

    def rewritten(self, new: str) -> str:
        """What stands in the hit's span once it reads `new`. Only what differs changes, so tags keep their words."""
        from rapidfuzz.distance import Postfix, Prefix

        text, places = self._view.text, self._places(0)
        old = "".join(text[at] for at in places)
        same_start = min(Prefix.similarity(old, new), len(old) - 1)
        same_end = Postfix.similarity(old[same_start + 1 :], new[same_start:])
        changed = places[same_start : len(old) - same_end]
        put = dict.fromkeys(changed, "") | {changed[0]: new[same_start : len(new) - same_end]}
        return "".join(put.get(at, text[at]) for at in range(*self.span))

    def _places(self, group: int | str) -> Sequence[int]:
        return self._view.places(*self._match.span(group))


def _parts(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each character with its marks, and its folded form."""
    return ((found, unicodedata.normalize("NFKC", found[0])) for found in _CHARACTER.finditer(text))
