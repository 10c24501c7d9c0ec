"""Fitting the networks that score word pairs."""
