"""The data sets that training and the benchmarks read. Their text is not part of the project; see README.md."""

import lzma
import os
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from hubalign.formats import read_aligned
from hubalign.model import AlignedBitext, Sentence, Transcript, chain

SHARED = Path(os.environ.get("HUBALIGN_SHARED") or Path(__file__).parents[2] / "shared")
KYOTO = SHARED / "lexicon" / "kyoto"
KYOTO_FILE = "parallel.tsv.xz"
_IN_SHARED = {"textberg": SHARED / "corpora" / "textberg", "parice": SHARED / "corpora" / "parice", "kyoto": KYOTO}

Talks = dict[str, AlignedBitext]
SentencePair = tuple[str, str]
"""An English sentence and a Japanese one."""


def root() -> Path:
    """The folder that holds the data sets, a folder for each."""
    if not os.environ.get("HUBALIGN_TALKS"):
        raise SystemExit("Set HUBALIGN_TALKS to the folder for the data sets; see training/README.md.")
    return Path(os.environ["HUBALIGN_TALKS"])


def find(corpus: str) -> Path | None:
    """A data set's folder, if it is there. The written sets may be in HUBALIGN_SHARED instead."""
    own = root() / corpus if os.environ.get("HUBALIGN_TALKS") else None
    return next((path for path in (own, _IN_SHARED.get(corpus)) if path and path.is_dir()), None)


def folder(corpus: str) -> Path:
    """A data set's folder, which has to be there."""
    path = find(corpus)
    if path is None:
        raise SystemExit(f"{root() / corpus} is missing. Make it with python -m training.corpora {corpus} CLONE.")
    return path


@cache
def talks(corpus: str, pattern: str = "*") -> Talks:
    """A data set's documents by name, with their reference links."""
    return {path.stem: read_aligned(path) for path in sorted(folder(corpus).glob(f"{pattern}.json"))}


def speech(talk: str) -> str:
    """The name of the speech that a talk of CIAIR or NAIST-SIC renders."""
    return talk.rpartition("-")[0]


@cache
def articles() -> list[list[SentencePair]]:
    """The Kyoto parallel text, by article."""
    text = lzma.decompress((folder("kyoto") / KYOTO_FILE).read_bytes()).decode()
    return [[_pair(line) for line in article.split("\n") if line] for article in text.split("\n\n")]


def parallel(pairs: Sequence[SentencePair], removed: float = 0.0, seed: int = 0) -> AlignedBitext:
    """A text from Japanese into English, with that share of each side's sentences taken out."""
    draw = random.Random(seed).random
    source, target, shapes = [], [], []
    for english, japanese in pairs:
        keep_source, keep_target = draw() >= removed, draw() >= removed
        if keep_source:
            source.append(Sentence(japanese))
        if keep_target:
            target.append(Sentence(english))
        shapes.append((int(keep_source), int(keep_target)))
    return AlignedBitext(Transcript("ja", source), Transcript("en", target), chain(shapes))


def _pair(line: str) -> SentencePair:
    english, _, japanese = line.partition("\t")
    return english, japanese
