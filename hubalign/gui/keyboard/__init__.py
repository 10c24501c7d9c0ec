"""The keys that run actions, and the sheet in which they are changed."""
