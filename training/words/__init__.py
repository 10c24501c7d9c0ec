"""Fitting the word aligner: its labels, its networks, and what it knows of a pair of languages."""
