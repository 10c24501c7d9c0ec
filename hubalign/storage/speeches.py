"""The stored speeches, and recognising one by its wording."""

from typing import NamedTuple

from hubalign.storage.database import Database, columns_of

ALIKE = 0.97
"""The share of their letters that two transcripts of one speech have in common, at least."""
_OPENING = 200  # letters
_CANDIDATES = 3


class SpeechRecord(NamedTuple):
    """A row of the table `speeches`."""

    id: str
    letters: int
    opening: str
    wording: str


def put(project: Database, speech: str, wording: str) -> None:
    """Store a speech, or its corrected wording."""
    project.insert("speeches", [SpeechRecord(speech, len(wording), wording[:_OPENING], wording)], "REPLACE")


def by_id(project: Database, speech: str) -> SpeechRecord | None:
    """The speech with that id, if there is one."""
    return next(
        iter(project.records(SpeechRecord, f"SELECT {columns_of(SpeechRecord)} FROM speeches WHERE id = ?", speech)),
        None,
    )


def add(project: Database, record: SpeechRecord) -> None:
    """Store a speech from another project, unless it is there already."""
    project.insert("speeches", [record])


def resembling(project: Database, wording: str) -> list[str]:
    """The ids of the speeches whose wording is this one but for some corrections, the closest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    slack = 2 * (1 - ALIKE) * len(wording)
    query = "SELECT id, CAST(opening AS TEXT) FROM speeches WHERE letters BETWEEN ? AND ?"
    openings = dict(project.read(query, len(wording) - slack, len(wording) + slack))
    close = process.extract(
        wording[:_OPENING], openings, scorer=Indel.normalized_similarity, score_cutoff=0.7, limit=_CANDIDATES
    )
    found = filter(None, (by_id(project, speech) for _, _, speech in close))
    scores = {each.id: Indel.normalized_similarity(wording, each.wording, score_cutoff=ALIKE) for each in found}
    return sorted((speech for speech, score in scores.items() if score), key=lambda speech: -scores[speech])
