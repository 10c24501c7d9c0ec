"""Real talks whose text is made harder, each with its reference changed to match."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

from hubalign.languages.words import words
from hubalign.model import AlignedBitext, Sentence, Side, Transcript, chain
from hubalign.text import tags

Augmentation = Callable[[AlignedBitext, Random], AlignedBitext]


def with_sentences(talk: AlignedBitext, side: Side, sentences: Sequence[Sentence]) -> AlignedBitext:
    """The talk with other sentences on one side."""
    changed = Transcript(talk.on(side).language, sentences)
    return replace(talk, source=changed) if side is Side.SOURCE else replace(talk, target=changed)


def without_rows(talk: AlignedBitext, rows: Collection[int], side: Side) -> AlignedBitext:
    """The talk with these rows' sentences taken out of one side."""
    kept, shapes = list[Sentence](), list[tuple[int, int]]()
    alone = (0, 1) if side is Side.SOURCE else (1, 0)
    for row, link in enumerate(talk.links):
        if row in rows:
            shapes += [alone] * len(link.on(side.other))
        else:
            kept += talk.sentences(link, side)
            shapes.append(link.shape)
    return with_sentences(talk, side, kept).with_links(chain(shapes))


def late_start(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """The interpreter misses the first third."""
    return without_rows(talk, range(len(talk.links) // 3), Side.TARGET)


def drop_out(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The interpreter misses a fifth of the rows, in one stretch."""
    rows = len(talk.links)
    first = random.randrange(rows * 4 // 5)
    return without_rows(talk, range(first, first + rows // 5), Side.TARGET)


def speaker_gap(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """The speaker's transcript lacks up to a sixth of the rows, in one stretch."""
    rows = len(talk.links)
    first = random.randrange(-rows // 8, rows)
    return without_rows(talk, range(first, first + rows // 6), Side.SOURCE)


def thinned(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """A few more rows are omitted, and a very few are additions."""
    for side, share in ((Side.TARGET, 0.08), (Side.SOURCE, 0.02)):
        talk = without_rows(talk, {row for row in range(len(talk.links)) if random.random() < share}, side)
    return talk


def recognised(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """As speech recognition leaves it: no tags, capitals or punctuation, and one word in eight wrong or lost."""
    for side in Side:
        language, sentences = talk.on(side).language, talk.on(side).sentences
        said = [_spoken_words(sentence.text, language) for sentence in sentences]
        vocabulary = [word for sentence_words in said for word in sentence_words]
        space = "" if language == "ja" else " "
        heard = [
            sentence.with_text(space.join(_misheard(word, vocabulary, random) for word in sentence_words))
            for sentence, sentence_words in zip(sentences, said, strict=True)
        ]
        talk = with_sentences(talk, side, heard)
    return talk


def recut(talk: AlignedBitext, random: Random) -> AlignedBitext:
    """Another transcriber's sentences: some neighbours within a row are joined."""
    source, target, shapes = list[Sentence](), list[Sentence](), list[tuple[int, int]]()
    for link in talk.links:
        said, rendered = (_some_joined(talk.sentences(link, side), random) for side in Side)
        source += said
        target += rendered
        shapes.append((len(said), len(rendered)))
    return with_sentences(with_sentences(talk, Side.SOURCE, source), Side.TARGET, target).with_links(chain(shapes))


def swapped(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """The two sides change places."""
    return AlignedBitext(talk.target, talk.source, chain(link.shape[::-1] for link in talk.links))


def no_dictionary(talk: AlignedBitext, _random: Random) -> AlignedBitext:
    """English passes for a language that the dictionary does not cover."""
    source, target = (
        replace(side, language="und") if side.language == "en" else side for side in (talk.source, talk.target)
    )
    return replace(talk, source=source, target=target)


def _spoken_words(text: str, language: str) -> list[str]:
    with_fillers = tags.plain(re.sub(r"\([FXS] ([^()]*)\)", r" \1 ", text))
    return [word.text.lower() for word in words(with_fillers, language) if word.text[0].isalnum()]


def _misheard(word: str, vocabulary: Sequence[str], random: Random) -> str:
    return word if random.random() > 0.125 else random.choice(("", *random.sample(vocabulary, 2)))


def _some_joined(sentences: Sequence[Sentence], random: Random) -> list[Sentence]:
    joined: list[Sentence] = []
    for sentence in sentences:
        if joined and random.random() < 0.4:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {sentence.text}", end=sentence.end)
        else:
            joined.append(sentence)
    return joined
