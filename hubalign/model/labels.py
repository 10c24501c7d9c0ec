"""The labels that every project has. They belong to sentences, so they survive any change of rows."""

OMITTED, ADDED, NOT_SPEECH = "omitted", "added", "not speech"
LABELS = OMITTED, ADDED, "summary", "error", "reordering", NOT_SPEECH
