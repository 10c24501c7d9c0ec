"""Transcription tags, sentence cutting, counts of speech, and searching."""
