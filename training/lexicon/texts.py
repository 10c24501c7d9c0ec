"""The texts and word pairs on which the lexicon is fitted and measured. None of it is part of the project.

They are in the built-in dictionary's languages, with that of its glosses as the source.
"""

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

from hubalign.formats.glossaries import word_lists
from hubalign.languages import DICTIONARIES, DICTIONARY_PAIR, scripts
from hubalign.lexicon.corpus.cache import CorpusCache
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.corpus.talks import TalkRows, TalkText
from hubalign.lexicon.seeds import TextPair
from training import datasets

LANGUAGES = DICTIONARY_PAIR[::-1]
_DEVELOPMENT_SPEECHES = "SXTSX007", "SXTSX025", "SXTSX073"  # the other six of CIAIR are for testing


class _Manual(NamedTuple):
    folder: str
    pattern: str
    """Matches the source's pages."""
    source_mark: str
    target_mark: str
    """A translation's path has this in place of the last `source_mark`."""


_MANUALS = {
    "office": [_Manual("libreoffice/help/en-US", "**/*.html", "en-US", "ja")],
    "debian": [
        _Manual("doc/debian-handbook/html/en-US", "*.html", "en-US", "ja-JP"),
        _Manual("debian-reference", "*.en.html", ".en.", ".ja."),
    ],
}


class LexiconDataset(NamedTuple):
    """Text in two languages, and known word pairs in three parts."""

    texts: tuple[list[str], list[str]]
    """Comparable: no sentence of one translates a sentence of the other."""
    parallel: list[TextPair]
    """Aligned sentences."""
    seed: list[TextPair]
    dev: list[TextPair]
    test: list[TextPair]


@dataclass(frozen=True)
class WordFold:
    """One of five fixed, random parts of all words."""

    number: int

    def __contains__(self, word: object) -> bool:
        return zlib.crc32(str(word).encode()) % 5 == self.number


@cache
def load(name: str) -> LexiconDataset:
    """`kyoto`, or the technical text `office` or `debian`."""
    return _kyoto() if name == "kyoto" else _technical(name)


def as_corpora(texts: Sequence[Iterable[str]]) -> Corpora:
    """A source text and a target text, tokenised."""
    return Corpus.of(LANGUAGES[0], texts[0]), Corpus.of(LANGUAGES[1], texts[1])


def sentence_pairs_as_rows(pairs: Sequence[TextPair]) -> tuple[Corpora, ParallelRows]:
    """Aligned sentences as two corpora and their rows."""
    corpora = as_corpora(list(zip(*pairs, strict=True)))
    return corpora, ParallelRows.line_by_line(len(pairs), corpora)


def talks_as_rows(talks: datasets.Talks, languages: tuple[str, str] = LANGUAGES) -> tuple[Corpora, ParallelRows]:
    """Talks as two corpora and their rows, as a project's queue reads them."""
    texts = [TalkText.of(name, talk, languages[0]) for name, talk in talks.items()]
    caches = [CorpusCache(language) for language in languages]
    for side, corpus_cache in enumerate(caches):
        corpus_cache.update([text.texts[side] for text in texts])
    return (caches[0].corpus, caches[1].corpus), TalkRows(texts, caches).parallel


def development_projects() -> Iterator[datasets.Talks]:
    """Sets of talks in several sizes: whole corpora, the renditions of one speech, and single talks."""
    naist = datasets.talks("naist")
    speeches = [datasets.talks("ciair", f"{speech}-*") for speech in _DEVELOPMENT_SPEECHES]
    yield naist
    yield {name: talk for renditions in speeches for name, talk in renditions.items()}
    yield from speeches
    for talks in (*speeches, naist):
        for name in list(talks)[::3]:
            yield {name: talks[name]}


def test_talks() -> datasets.Talks:
    """The talks that nothing is fitted to."""
    ciair = datasets.talks("ciair")
    return {name: talk for name, talk in ciair.items() if datasets.speech(name) not in _DEVELOPMENT_SPEECHES}


def _kyoto() -> LexiconDataset:
    def sentences(language: str) -> list[str]:
        return lzma.decompress((datasets.KYOTO / f"{language}.txt.xz").read_bytes()).decode().splitlines()

    seed, dev, test = (list(word_lists.pairs(datasets.KYOTO / f"{part}.tsv")) for part in ("seed", "dev", "test"))
    parallel = [pair for article in datasets.articles() for pair in article]
    return LexiconDataset((sentences(LANGUAGES[0]), sentences(LANGUAGES[1])), parallel, seed, dev, test)


def _technical(name: str) -> LexiconDataset:
    """Each language's comparable text is half of the pages."""
    pages = list(_pages(name))
    random.Random(0).shuffle(pages)
    source, target = [], []
    for number, page in enumerate(pages):
        for original, translation in page:
            if number % 2 == 0:
                source += re.split(r"(?<=[.?!]) (?=[A-Z])", original)
            else:
                target += re.findall("[^。]+。?", translation)
    parallel = [(original, translation) for page in pages for original, translation in page if len(original) < 300]
    return LexiconDataset((source, target), parallel, *_dictionary_split(as_corpora((source, target))))


def _pages(name: str) -> Iterator[list[TextPair]]:
    """Each page's translated paragraphs. One that stands on many pages counts once."""
    root, seen = Path(os.environ.get("HUBALIGN_MANUALS", "/usr/share")), set()
    for manual in _MANUALS[name]:
        paths = sorted((root / manual.folder).glob(manual.pattern))
        if not paths:
            raise SystemExit(f"{root / manual.folder} is missing; see training/lexicon/README.md.")
        for path in paths:
            translated = Path(manual.target_mark.join(str(path).rsplit(manual.source_mark, 1)))
            originals, translations = _paragraphs(path), _paragraphs(translated)
            page = dict(zip(originals, translations, strict=True)) if len(originals) == len(translations) else {}
            yield [
                (original, translation)
                for original, translation in page.items()
                if original not in seen and any(map(scripts.is_hiragana, translation))
            ]
            seen |= set(page)


def _paragraphs(path: Path) -> list[str]:
    if not path.exists():
        return []
    tree = html.fromstring(path.read_bytes(), parser=html.HTMLParser(encoding="utf-8"))
    return [" ".join(element.text_content().split()) for element in tree.xpath("//p | //div[@class='para']")]


def _dictionary_split(corpora: Corpora) -> list[list[TextPair]]:
    """As in the Kyoto set: one-word glosses between nouns seen 10 times, split 60/20/20 by source word."""
    source_nouns, target_nouns = (set(map(corpus.text, corpus.common_nouns(10).tolist())) for corpus in corpora)
    pairs = sorted({(gloss.text, noun) for noun in target_nouns for gloss in DICTIONARIES[0].glosses(noun)})
    words = sorted({word for word, _ in pairs} & source_nouns)
    random.Random(0).shuffle(words)
    part_of = {word: (0, 0, 0, 1, 2)[number % 5] for number, word in enumerate(words)}
    return [[(word, noun) for word, noun in pairs if part_of.get(word) == part] for part in range(3)]
