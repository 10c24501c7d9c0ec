"""Sorting the transcripts in a folder into speeches and their renditions."""
