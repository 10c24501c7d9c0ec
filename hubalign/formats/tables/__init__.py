"""Spreadsheets and delimited text, whose columns may hold anything."""
