"""Formats that hold word pairs."""
