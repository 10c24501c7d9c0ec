"""Ids, times and digests for what is stored."""

import hashlib
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime


def new_id() -> str:
    """An id that is unique across projects, because copies get merged."""
    return uuid.uuid4().hex


def now() -> str:
    """The time in UTC, in a form that sorts as text."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def digest(texts: Iterable[str]) -> str:
    """An id that depends only on the texts."""
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]
