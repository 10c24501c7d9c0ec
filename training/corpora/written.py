"""The written corpora, whose references are their makers' own."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from lxml import etree

from hubalign.model import AlignedBitext, Link, Sentence, Transcript, chain
from training.corpora import labels
from training.corpora.snapshot import Snapshot
from training.datasets import SentencePair, Talks


def textberg(snapshot: Snapshot) -> Talks:
    """Swiss Alpine Club yearbooks in German and French."""
    documents = {}
    for path in map(PurePosixPath, snapshot.paths("bleualign_data/*.defr")):
        german, french = (_lines(snapshot.text(str(path.with_suffix(ending)))) for ending in (".de", ".fr"))
        documents[path.stem] = _document(_side("de", german), _side("fr", french), snapshot.text(str(path)))
    return documents


def parice(snapshot: Snapshot) -> Talks:
    """Documents of five kinds in English and Icelandic. Each line starts with its number and a tab."""
    documents = {}
    for path in map(PurePosixPath, snapshot.paths("eval_data/parice/gold/*.txt")):
        sides = []
        for language, folder in (("en", "eng"), ("is", "isl")):
            lines = _lines(snapshot.text(f"eval_data/parice/{folder}/{path.name}"))
            sides.append(_side(language, [line.partition("\t")[2] for line in lines]))
        source, target = sides
        documents[path.stem] = _document(source, target, snapshot.text(str(path)))
    return documents


def kyoto(snapshot: Snapshot) -> list[list[SentencePair]]:
    """The Wikipedia articles that labels/kyoto.txt names, with the last checked translation of each sentence."""
    articles = []
    for name in (labels.FOLDER / "kyoto.txt").read_text("ascii").split():
        data = snapshot.read(f"wiki_corpus_2.01/{name[:3]}/{name}.xml")
        pairs = []
        for sentence in etree.fromstring(data, etree.XMLParser(recover=True)).iter("sen"):
            checked = [translation.text or "" for translation in sentence.findall('e[@type="check"]')]
            english, japanese = checked[-1].split() if checked else [], sentence.findtext("j", "").split()
            if english and japanese:
                pairs.append((" ".join(english), " ".join(japanese)))
        articles.append(pairs)
    return articles


def monotone(pairs: Sequence[tuple[list[int], list[int]]], sources: int, targets: int) -> list[Link]:
    """Rows from pairs of sentence lists. Pairs that cross are merged, and a sentence in none stands alone."""
    blocks: list[Link] = []
    for ours, theirs in sorted(pair for pair in pairs if all(pair)):
        block = Link(range(min(ours), max(ours) + 1), range(min(theirs), max(theirs) + 1))
        while blocks and (blocks[-1].source.stop > block.source.start or blocks[-1].target.stop > block.target.start):
            earlier = blocks.pop()
            block = Link(_hull(earlier.source, block.source), _hull(earlier.target, block.target))
        blocks.append(block)
    shapes: list[tuple[int, int]] = []
    done_sources = done_targets = 0
    for block in [*blocks, Link(range(sources, sources), range(targets, targets))]:
        shapes += [(1, 0)] * (block.source.start - done_sources) + [(0, 1)] * (block.target.start - done_targets)
        shapes.append(block.shape)
        done_sources, done_targets = block.below
    return chain(shapes)


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _document(source: Transcript, target: Transcript, gold: str) -> AlignedBitext:
    """A line of `gold` reads like [3, 4]:[5]."""
    halves = (line.split(":") for line in gold.splitlines() if line.strip())
    pairs = [(json.loads(ours), json.loads(theirs)) for ours, theirs in halves]
    return AlignedBitext(source, target, monotone(pairs, len(source.sentences), len(target.sentences)))


def _side(language: str, lines: Sequence[str]) -> Transcript:
    return Transcript(language, [Sentence(line.strip()) for line in lines])


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")
