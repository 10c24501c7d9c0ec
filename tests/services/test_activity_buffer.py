from datetime import UTC, datetime, timedelta

import pytest

from hubalign.services.activity_buffer import ActivityBuffer
from hubalign.storage import activity
from hubalign.storage.database import Busy
from hubalign.storage.project import Project
from tests.builders import listed, project_with, rendition
from tests.overwriting import locked


def at(seconds):
    return datetime(2026, 5, 1, 9, tzinfo=UTC) + timedelta(seconds=seconds)


def test_each_unbroken_stretch_in_a_talk_is_one_row_and_a_lock_loses_none(tmp_path):
    path, buffer = project_with(tmp_path / "p.hubalign", a=rendition("A"), b=rendition("B")), ActivityBuffer()
    a, b = (talk.id for talk in listed(path).values())
    for version, seconds in ((a, 0), (a, 10), (a, 24), (a, 60), (b, 61), (b, 65), (b, 30)):
        buffer.note_input(version, "Ann", at(seconds))
    buffer.end_after_pause(at(50))
    with Project(path) as project:
        with locked(path), pytest.raises(Busy):
            buffer.store(project)
        buffer.store(project)
        buffer.store(project)
        stored = sorted((datetime.fromisoformat(x.time), x.version, x.seconds) for x in activity.stretches(project))
    assert stored == [(at(24), a, 24), (at(30), b, 0), (at(60), a, 0), (at(65), b, 4)]
