"""Telling what a file holds: which tiers are the two sides, in which languages, or which format that is not read."""
