"""The word pairs that a project offers its annotators for review."""
