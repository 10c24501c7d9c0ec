"""What a transcript reader returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from hubalign.model import Unit
from hubalign.text.cutting import Units


@dataclass(frozen=True)
class Tier:
    """One voice in a file, before sentence cutting."""

    name: str
    units: Sequence[Unit]
    kind: Units
