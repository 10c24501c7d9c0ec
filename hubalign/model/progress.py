"""How long work says where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of the whole job that is finished."""


def no_progress(_doing: str, _share: float) -> None:
    """Report to nobody."""
