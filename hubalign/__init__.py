"""Align a speech with its interpretation, correct the rows, and count the work."""

from pathlib import Path

__version__ = "0.1.0"

RESOURCES = Path(__file__).parent / "resources"
