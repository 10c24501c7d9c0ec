"""Searching blind to width and case, with hits placed in the text as it is written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hubalign.model import HubalignError

_CHARACTER = re.compile(r".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)  # with the marks that join it


def folded(text: str) -> str:
    return text if unicodedata.is_normalized("NFKC", text) else "".join(part for _, part in _parts(text))


def _parts(text: str) -> Iterator[tuple[re.Match[str], str]]:
    return ((found, unicodedata.normalize("NFKC", found[0])) for found in _CHARACTER.finditer(text))


class Query(NamedTuple):
    text: str
    regular: bool = False

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [groups[0] for groups, _ in self._found(text)]

    def replaced(self, text: str, new: str, only: int | None = None) -> str:
        r"""Every hit, or the one that starts at `only`. With a regular expression, \1 or \g<name> gives a group."""
        for groups, match in reversed(list(self._found(text))):
            if only in (None, groups[0][0]):
                parts = [text[start:stop] for start, stop in groups]
                text = (
                    text[: groups[0][0]] + (_filled(new, match, parts) if self.regular else new) + text[groups[0][1] :]
                )
        return text

    def pattern(self) -> re.Pattern[str]:
        """A wide bracket or question mark stands for itself, and never becomes part of the expression."""
        parts = (part if self.regular and part == found[0] else re.escape(part) for found, part in _parts(self.text))
        try:
            return re.compile("".join(parts), re.IGNORECASE)
        except (re.error, OverflowError, RecursionError) as error:
            raise HubalignError(f"That is not a regular expression: {error}.") from error

    def _found(self, text: str) -> Iterator[tuple[list[tuple[int, int]], re.Match[str]]]:
        """Each hit, with the span of each of its groups."""
        plain, end = folded(text), 0
        for match in _compiled(self).finditer(plain):
            spans = [match.span(group) for group in range(match.re.groups + 1)]
            if plain != text:
                origins = [found.span() for found, part in _parts(text) for _ in part]
                spans = [(origins[a][0], origins[b - 1][1]) if a < b else (0, 0) for a, b in spans]
            if match[0] and spans[0][0] >= end:
                end = spans[0][1]
                yield spans, match


_compiled = lru_cache(maxsize=8)(Query.pattern)


def _filled(template: str, match: re.Match[str], groups: list[str]) -> str:
    def group(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        try:
            return groups[int(name) if name.isdecimal() else match.re.groupindex[name]] if name else "\\"
        except LookupError:
            raise HubalignError(f"The expression has no group {name}.") from None

    return re.sub(r"\\(?:(\d)|g<(\w+)>|\\)", group, template)
