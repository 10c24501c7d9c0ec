"""Reading a file together with what the user is told about it."""

from hubalign.formats import read_bitext, read_document


def tiers_and_notes(path):
    """The texts of each tier, and the reader's warnings."""
    notes = []
    tiers = read_document(path, warn=notes.append).tiers
    return {tier.name: [unit.text for unit in tier.units if unit.text] for tier in tiers}, list(map(str, notes))


def bitext_and_notes(path):
    notes = []
    return read_bitext(path, warn=notes.append), list(map(str, notes))


def shapes(bitext):
    return [link.shape for link in bitext.links]


def texts(transcript):
    return [sentence.text for sentence in transcript.sentences]
