"""The outside data that the benchmarks read. None of it is part of the project."""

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
Talks = dict[str, AlignedBitext]


def folder(corpus: str) -> Path:
    if corpus in ("textberg", "parice"):
        return SHARED / "corpora" / corpus
    if "HUBALIGN_TALKS" not in os.environ:
        raise SystemExit("Set HUBALIGN_TALKS to a folder that holds ciair/ and naist/; see docs/benchmarks.md.")
    return Path(os.environ["HUBALIGN_TALKS"], corpus)


@cache
def talks(corpus: str, pattern: str = "*") -> Talks:
    return {path.stem: read_aligned(path) for path in sorted(folder(corpus).glob(f"{pattern}.json"))}


def speech(talk: str) -> str:
    return talk.rpartition("-")[0]


@cache
def articles() -> list[list[tuple[str, str]]]:
    """The Kyoto parallel text, English first."""
    text = lzma.decompress((KYOTO / "parallel.tsv.xz").read_bytes()).decode()
    return [
        [(line.partition("\t")[0], line.partition("\t")[2]) for line in article.split("\n") if line]
        for article in text.split("\n\n")
    ]


def parallel(pairs: Sequence[tuple[str, str]], removed: float = 0.0, seed: int = 0) -> AlignedBitext:
    """Japanese to English, with that share of each side's sentences taken out."""
    chance = random.Random(seed).random
    kept = [(chance() >= removed, chance() >= removed) for _ in pairs]
    japanese = [Sentence(pair[1]) for pair, keeps in zip(pairs, kept, strict=True) if keeps[0]]
    english = [Sentence(pair[0]) for pair, keeps in zip(pairs, kept, strict=True) if keeps[1]]
    return AlignedBitext(Transcript("ja", japanese), Transcript("en", english), chain(kept))
