"""Reading the report's tables in tests."""

from hubalign.report import read_tables


def lines(path, scope="talk", table="effort", **options):
    """The lines of one scope, as named tuples."""
    frame = read_tables(path, **options)[table]
    return list(frame[frame.scope == scope].itertuples())


def finish(editor):
    editor.confirm(range(len(editor.links)))
