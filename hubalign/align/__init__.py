"""Aligning a speech with its interpretation. docs/aligner.md describes the method."""

from hubalign.align.aligner import Alignment, align
from hubalign.align.first_run import first_run_notices
from hubalign.align.knowledge import Knowledge
from hubalign.align.realignment import alternatives, realign

__all__ = ["Alignment", "Knowledge", "align", "alternatives", "first_run_notices", "realign"]
