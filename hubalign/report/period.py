"""A range of days in the local time zone, set against the log's times in UTC."""

from datetime import UTC, date, datetime, time, timedelta

from hubalign.model import HubalignError


class Period:
    """The days that a report counts. Both ends are included, and either may be open."""

    def __init__(self, since: date | None = None, until: date | None = None) -> None:
        if since and until and until < since:
            raise HubalignError(f"The range of dates ends on {until}, before it starts on {since}.")
        self.since, self.until = since, until
        self.start = _midnight(since) if since else ""
        self.stop = _midnight(until, days_later=1) if until else None
        """The first moment within it and the first after it, written as the log writes times."""

    def __contains__(self, moment: str) -> bool:
        return self.start <= moment and (self.stop is None or moment < self.stop)

    def __str__(self) -> str:
        bounds = [f"{word} {day}" for word, day in (("from", self.since), ("to", self.until)) if day]
        return f"{' '.join(bounds)} (UTC{datetime.now().astimezone():%z})" if bounds else "all dates"


def _midnight(day: date, days_later: int = 0) -> str:
    day = min(max(day, date(1971, 1, 1)), date(3000, 1, 1))  # Windows knows no local time outside these
    return datetime.combine(day + timedelta(days_later), time()).astimezone(UTC).isoformat(timespec="milliseconds")
