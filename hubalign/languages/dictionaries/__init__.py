"""Dictionaries: installing them, their caches on disk, and what they say that a word means."""
