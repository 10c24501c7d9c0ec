"""Formats that hold what was said, with no rows."""
