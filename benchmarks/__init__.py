"""Measurements against the project's targets. docs/benchmarks.md says how to run them."""
