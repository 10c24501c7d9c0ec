from datetime import UTC, datetime, timedelta

import pytest

from hubalign.services import open_version, talks
from hubalign.storage import activity, decisions


class StoppedClock:
    def __init__(self):
        self.time = datetime(2026, 4, 1, 12).astimezone(UTC)

    def wait(self, seconds=0, days=0):
        self.time += timedelta(days, seconds)

    def now(self):
        return self.time.isoformat(timespec="milliseconds")


@pytest.fixture
def clock(monkeypatch):
    """It stands at noon, local time, on 1 April 2026, and moves only when it is told to."""
    clock = StoppedClock()
    for module in (activity, decisions, open_version, talks):
        monkeypatch.setattr(module, "now", clock.now)
    return clock
