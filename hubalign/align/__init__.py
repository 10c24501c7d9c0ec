"""Aligning a speech with its interpretation. docs/aligner.md describes the method."""

from hubalign.align.aligner import Alignment, align
from hubalign.align.firstrun import first_run_notices
from hubalign.align.realigning import realign

__all__ = ["Alignment", "align", "first_run_notices", "realign"]
