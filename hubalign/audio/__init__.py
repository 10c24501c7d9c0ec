"""Recordings: which stretch goes with which sentences, and decoding it."""
