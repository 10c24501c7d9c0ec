"""Bringing files into a project, aligning them in batches, and writing talks out."""
