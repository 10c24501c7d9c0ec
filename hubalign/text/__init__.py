"""Transcription tags, sentence cutting, words for each language, and the dictionary."""
