"""The texts and word pairs of the lexicon benchmarks, English first. None of it is part of the project."""

import hashlib
import lzma
import os
import random
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lxml import html

from benchmarks import data
from hubalign.formats.glossaries import word_lists
from hubalign.languages import DICTIONARIES
from hubalign.lexicon.collection import Shelf, Table, TalkText
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.known import Corpora
from hubalign.lexicon.rows import Aligned

Pairs = list[tuple[str, str]]
LANGUAGES = "en", "ja"
LABELS = Path(__file__).with_name("lexicon_labels.tsv")
_DEVELOPMENT = "SXTSX007", "SXTSX025", "SXTSX073"  # speeches; the other six of CIAIR are for testing
_MANUALS = {
    "office": [("libreoffice/help/en-US", "**/*.html", "en-US", "ja")],
    "debian": [
        ("doc/debian-handbook/html/en-US", "*.html", "en-US", "ja-JP"),
        ("debian-reference", "*.en.html", ".en.", ".ja."),
    ],
}


class Benchmark(NamedTuple):
    texts: tuple[list[str], list[str]]
    """Comparable: no sentence of one translates a sentence of the other."""
    parallel: Pairs
    seed: Pairs
    dev: Pairs
    test: Pairs


@dataclass(frozen=True)
class Fifth:
    """A fixed, random fifth of all words."""

    number: int

    def __contains__(self, word: object) -> bool:
        return zlib.crc32(str(word).encode()) % 5 == self.number


@cache
def load(name: str) -> Benchmark:
    """`kyoto`, or the technical text `office` or `debian`."""
    if name == "kyoto":
        english, japanese = (
            lzma.decompress((data.KYOTO / f"{each}.txt.xz").read_bytes()).decode().splitlines() for each in LANGUAGES
        )
        seed, dev, test = (list(word_lists.pairs(data.KYOTO / f"{each}.tsv")) for each in ("seed", "dev", "test"))
        return Benchmark((english, japanese), [pair for each in data.articles() for pair in each], seed, dev, test)
    pages = list(_pages(name))
    random.Random(0).shuffle(pages)
    english = [each for page in pages[::2] for text, _ in page for each in re.split(r"(?<=[.?!]) (?=[A-Z])", text)]
    japanese = [each for page in pages[1::2] for _, text in page for each in re.findall("[^。]+。?", text)]
    parallel = [pair for page in pages for pair in page if len(pair[0]) < 300]
    return Benchmark((english, japanese), parallel, *_split(english, japanese))


def corpora(texts: Sequence[Iterable[str]]) -> Corpora:
    return Corpus.of(LANGUAGES[0], texts[0]), Corpus.of(LANGUAGES[1], texts[1])


def common(corpora: Corpora, pairs: Pairs) -> Pairs:
    """Those whose words are both candidates, or would be in the other direction."""
    one, two = (
        corpus.counts[found] * (found >= 0) >= max(corpus.often, 5)
        for side, corpus in enumerate(corpora)
        for found in [corpus.find([pair[side] for pair in pairs])]
    )
    return [pair for pair, kept in zip(pairs, one & two, strict=True) if kept]


def development_talks() -> Iterator[data.Talks]:
    """Projects of several sizes."""
    ciair = [data.talks("ciair", f"{speech}-*") for speech in _DEVELOPMENT]
    yield from (data.talks("naist"), {name: talk for each in ciair for name, talk in each.items()}, *ciair)
    yield from ({name: talks[name]} for talks in (*ciair, data.talks("naist")) for name in list(talks)[::3])


def test_talks() -> data.Talks:
    return {name: talk for name, talk in data.talks("ciair").items() if data.speech(name) not in _DEVELOPMENT}


def as_rows(talks: data.Talks, languages: tuple[str, str] = LANGUAGES) -> tuple[Corpora, Aligned]:
    texts = [TalkText.of(name, talk, languages[0]) for name, talk in talks.items()]
    shelves = [Shelf(language) for language in languages]
    for side, shelf in enumerate(shelves):
        shelf.hold([text.texts[side] for text in texts])
    return (shelves[0].corpus, shelves[1].corpus), Table(texts, shelves).aligned


def labels() -> dict[str, bool]:
    """Model-labelled suggestions, by digest, since their words belong to the corpora.

    A pair is right if each side is a whole term and translates the other. A misheard name counts, as a variant would.
    """
    lines = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {key: right == "1" for key, right in lines}


def digest(japanese: str, english: str) -> str:
    return hashlib.sha256(f"{japanese}\t{english.lower()}".encode()).hexdigest()[:10]


def _pages(name: str) -> Iterator[Pairs]:
    """Each page's translated paragraphs. One that stands on many pages counts once."""
    root, seen = Path(os.environ.get("HUBALIGN_MANUALS", "/usr/share")), set()
    for folder, pattern, ours, theirs in _MANUALS[name]:
        if not (paths := sorted((root / folder).glob(pattern))):
            raise SystemExit(f"{root / folder} is missing; see docs/lexicon.md.")
        for path in paths:
            english, japanese = _paragraphs(path), _paragraphs(Path(theirs.join(str(path).rsplit(ours, 1))))
            page = dict(zip(english, japanese, strict=True)) if len(english) == len(japanese) else {}
            yield [(one, two) for one, two in page.items() if one not in seen and re.search("[ぁ-ん]", two)]
            seen |= set(page)


def _paragraphs(path: Path) -> list[str]:
    if not path.exists():
        return []
    tree = html.fromstring(path.read_bytes(), parser=html.HTMLParser(encoding="utf-8"))
    return [" ".join(each.text_content().split()) for each in tree.xpath("//p | //div[@class='para']")]


def _split(english: list[str], japanese: list[str]) -> list[Pairs]:
    """As in the Kyoto set: one-word glosses between nouns seen 10 times, split 60/20/20 by English word."""
    nouns = []
    for language, text in zip(LANGUAGES, (english, japanese), strict=True):
        corpus = Corpus.of(language, text)
        nouns.append({corpus.text(term) for term in corpus.common_nouns(10).tolist()})
    pairs = sorted({(gloss.text, word) for word in nouns[1] for gloss in DICTIONARIES[0].glosses(word)})
    words = sorted({word for word, _ in pairs} & nouns[0])
    random.Random(0).shuffle(words)
    parts = {word: max(k % 5 - 2, 0) for k, word in enumerate(words)}
    return [[pair for pair in pairs if parts.get(pair[0]) == part] for part in range(3)]
