"""Dialogs. They gather a choice, and the commands act on it."""
