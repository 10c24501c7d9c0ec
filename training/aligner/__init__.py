"""Fitting the aligner's networks from nothing."""
