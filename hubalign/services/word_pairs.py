"""A project's lexicon: decisions on word pairs, the last suggestions, and extra text for the extractor."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from hubalign.model import Suggestion, WordPair
from hubalign.model.word_pair import Example, Phrase
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project, digest


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    VARIANT = "variant"
    """A mishearing or a slip. It helps the aligner but stays out of the glossary."""
    REJECTED = "rejected"
    OPEN = "open"


class ExtraText(NamedTuple):
    name: str
    language: str
    sentences: Sequence[str]


def decide(project: Project, chosen: Mapping[WordPair, Verdict], annotator: str) -> None:
    decisions.record(project, Topic.PAIR, {tuple(pair): verdict for pair, verdict in chosen.items()}, annotator)


def verdicts(project: Project) -> dict[WordPair, Verdict]:
    """The pairs that have been decided."""
    with project.explained():
        stored = decisions.values(project, Topic.PAIR)
        return {WordPair(*pair): Verdict(verdict) for pair, verdict in stored.items() if verdict != Verdict.OPEN}


def glossary(project: Project) -> list[WordPair]:
    return [pair for pair, verdict in verdicts(project).items() if verdict is Verdict.ACCEPTED]


def for_aligning(project: Project) -> list[WordPair]:
    return [pair for pair, verdict in verdicts(project).items() if verdict is not Verdict.REJECTED]


def keep_suggestions(project: Project, suggestions: Sequence[Suggestion]) -> None:
    project.set_setting("suggestions", suggestions)


def suggestions(project: Project) -> list[Suggestion]:
    with project.explained():
        return [
            Suggestion(
                WordPair(*pair),
                float(score),
                tuple(Phrase(*each) for each in evidence),
                tuple(Example(*each) for each in examples),
                (tuple(first), tuple(second)),
            )
            for pair, score, evidence, examples, (first, second) in project.setting("suggestions", [])
        ]


def add_texts(project: Project, texts: Sequence[ExtraText]) -> None:
    """A text that is there already is not added twice."""
    rows = [(digest(text.sentences), text.name, text.language, "\n".join(text.sentences)) for text in texts]
    with project.transaction() as db:
        db.executemany("INSERT OR IGNORE INTO texts VALUES (?, ?, ?, ?)", rows)


def text_names(project: Project) -> dict[str, str]:
    """By id."""
    return dict(project.read("SELECT id, name FROM texts ORDER BY name"))


def remove_text(project: Project, text: str) -> None:
    with project.transaction() as db:
        db.execute("DELETE FROM texts WHERE id = ?", (text,))


def text_languages(project: Project) -> dict[str, str]:
    """By id."""
    return dict(project.read("SELECT id, language FROM texts ORDER BY id"))


def sentences(project: Project, text: str) -> tuple[str, ...]:
    found = project.read("SELECT lines FROM texts WHERE id = ?", text)
    return tuple(line for (lines,) in found for line in lines.split("\n"))
