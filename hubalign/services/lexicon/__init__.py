"""A project's word pairs: finding them, reviewing them, and the verdicts on them."""
