"""Where the recordings lie. They stay outside the project file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hubalign.model import Recording, Side
from hubalign.storage.database import Database, columns_of
from hubalign.storage.versions import StoredVersion


class Slot(NamedTuple):
    """A place for a recording: the id of a speech, a talk or a version, and the side as it was imported."""

    owner: str
    side: int


class _RecordingRecord(NamedTuple):
    owner: str
    side: int
    path: str | None
    relative_path: str | None
    channel: int | None
    clock_offset: float
    track: int


_SELECT = f"SELECT {columns_of(_RecordingRecord)} FROM recordings"


def slots(version: StoredVersion, side: Side) -> list[Slot]:
    """Where a version's recording of one side is looked for, from the version's own to the most widely shared."""
    stored_side = side.other if version.swapped else side
    own = [Slot(version.record.id, stored_side), Slot(version.record.talk, stored_side)]
    return [*own, Slot(version.speech, Side.SOURCE)] if side is Side.SOURCE else own


def first(project: Database, wanted: Sequence[Slot]) -> Recording | None:
    """The recording in the first of these slots that has been set."""
    for slot in wanted:
        if found := project.records(_RecordingRecord, f"{_SELECT} WHERE owner = ? AND side = ?", *slot):
            return _recording(project, found[0])
    return None


def is_set(project: Database, slot: Slot) -> bool:
    """Whether a recording has been put in the slot, or taken off."""
    return bool(project.read("SELECT 1 FROM recordings WHERE owner = ? AND side = ?", *slot))


def every(project: Database) -> dict[Slot, Recording]:
    """All attached recordings."""
    found = {
        Slot(each.owner, each.side): _recording(project, each) for each in project.records(_RecordingRecord, _SELECT)
    }
    return {slot: recording for slot, recording in found.items() if recording}


def put(project: Database, slot: Slot, recording: Recording | None) -> None:
    """Attach a recording, or with None take it off."""
    stored = _RecordingRecord(*slot, None, None, None, 0, 0)
    if recording:
        path, folder = Path(recording.path).absolute(), project.path.absolute().parent
        relative = Path(os.path.relpath(path, folder)).as_posix() if path.drive == folder.drive else path.name
        stored = _RecordingRecord(*slot, str(path), relative, recording.channel, recording.offset, recording.track)
    project.insert("recordings", [stored], "REPLACE")


def clear(project: Database, slot: Slot) -> None:
    """Let the slot follow the more widely shared ones again."""
    project.write("DELETE FROM recordings WHERE owner = ? AND side = ?", *slot)


def offer(project: Database, version: StoredVersion, side: Side, recording: Recording) -> None:
    """Give a version a recording that came with it, as widely shared as can be without replacing another."""
    wanted = slots(version, side)
    taken = [is_set(project, slot) for slot in wanted]
    if not any(taken):
        put(project, wanted[-1], recording)
    elif first(project, wanted) != recording:
        put(project, wanted[0] if taken[1] else wanted[1], recording)


def _recording(project: Database, stored: _RecordingRecord) -> Recording | None:
    """One that lies near the project is found after both have moved together."""
    if stored.path is None:
        return None
    beside = project.path.absolute().parent / (stored.relative_path or "")
    path = os.path.normpath(beside) if os.path.isfile(beside) else stored.path  # noqa: PTH113
    return Recording(path, stored.channel, stored.clock_offset, stored.track)
