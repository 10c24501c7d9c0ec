"""Small invented talks, and their links as text."""

from hubalign.model import AlignedBitext, Sentence, Span, SpanKind, Transcript, chain
from hubalign.words.aligner import WordAligner


def talk(*rows, languages=("ja", "en")):
    """Each row is a source and a target: a sentence, its text, or None."""
    sides = [
        [Sentence(each) if isinstance(each, str) else each for each in column if each is not None]
        for column in ([row[side] for row in rows] for side in (0, 1))
    ]
    shapes = [(source is not None, target is not None) for source, target in rows]
    return AlignedBitext(*map(Transcript, languages, sides), chain(shapes))


def text(transcript, span):
    return transcript.sentences[span.sentence].text[span.start : span.stop]


def as_text(bitext, links):
    return {(text(bitext.source, link.source), text(bitext.target, link.target)): link for link in links}


def linked(bitext, *others, glossary=()):
    """The first talk's links by their words."""
    return as_text(bitext, WordAligner(glossary).link_talks([bitext, *others])[0].links)


def marked(sentence, words, kind=SpanKind.WORD_LINK, group="a"):
    start = sentence.index(words)
    return Sentence(sentence, spans=(Span(start, start + len(words), kind, group=group),))
