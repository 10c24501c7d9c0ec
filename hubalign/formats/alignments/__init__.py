"""Formats that hold both sides and their rows."""
