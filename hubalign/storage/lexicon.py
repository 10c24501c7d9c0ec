"""What the lexicon extractor reads from a project and leaves there: extra text, and its last suggestions."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model import Suggestion, WordPair
from hubalign.model.word_pair import TranslatableText, UsageExample
from hubalign.storage.database import Database, columns_of
from hubalign.storage.stamps import digest


class ExtraText(NamedTuple):
    """Monolingual text for the extractor."""

    name: str
    language: str
    sentences: Sequence[str]


class TextHeading(NamedTuple):
    """What a stored text is."""

    id: str
    name: str
    language: str


class _TextRecord(NamedTuple):
    id: str
    name: str
    language: str
    lines: str


class _SuggestionRecord(NamedTuple):
    json: str


def add_texts(project: Database, texts: Sequence[ExtraText]) -> None:
    """Store the texts that are not there already."""
    project.insert(
        "texts", [_TextRecord(digest(lines), name, language, "\n".join(lines)) for name, language, lines in texts]
    )


def texts(project: Database) -> list[TextHeading]:
    """The stored texts, by name."""
    return project.records(TextHeading, f"SELECT {columns_of(TextHeading)} FROM texts ORDER BY name, id")


def sentences(project: Database, text: str) -> tuple[str, ...]:
    """The sentences of the text with that id."""
    found = project.records(_TextRecord, f"SELECT {columns_of(_TextRecord)} FROM texts WHERE id = ?", text)
    return tuple(line for each in found for line in each.lines.split("\n"))


def remove_text(project: Database, text: str) -> None:
    """Delete the text with that id."""
    project.write("DELETE FROM texts WHERE id = ?", text)


def keep_suggestions(project: Database, found: Sequence[Suggestion]) -> None:
    """Store these suggestions in place of the last ones."""
    with project.transaction():
        project.write("DELETE FROM suggestions")
        project.insert("suggestions", [_SuggestionRecord(json.dumps(each, ensure_ascii=False)) for each in found])


def suggestions(project: Database) -> list[Suggestion]:
    """The suggestions that were stored last."""
    stored = project.records(_SuggestionRecord, "SELECT json FROM suggestions ORDER BY rank")
    with project.decoding():
        return [
            Suggestion(
                WordPair(*pair),
                float(score),
                tuple(TranslatableText(*each) for each in evidence),
                tuple(UsageExample(*each) for each in examples),
                (tuple(first), tuple(second)),
            )
            for pair, score, evidence, examples, (first, second) in (json.loads(each.json) for each in stored)
        ]
