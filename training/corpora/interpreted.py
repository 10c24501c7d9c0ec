"""The interpreting corpora, cut into the sentences that the labels count.

These rules must never change, so they are kept apart from the program's own readers, which may.
"""

import html
import io
import re
from collections.abc import Sequence
from itertools import pairwise

from python_calamine import CalamineWorkbook

from hubalign.model import Bitext, Sentence, Transcript, Unit, times
from training.corpora import labels
from training.corpora.snapshot import Snapshot
from training.datasets import Talks

_CIAIR_HEADER = re.compile(r"^\d{4} - (\d+:\d+:\d+)-(\d+:\d+:\d+) [NI]:", re.MULTILINE)
_SENTENCE_ENDS = {
    # A stop that follows no title or initial, and comes before no small letter.
    "en": re.compile(r"""(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St))(?<!\bMrs)[.!?]+["'”]?\s+(?![\sa-z])"""),
    "ja": re.compile(r"[？。]+[)」』]*"),
}


def ciair(snapshot: Snapshot) -> Talks:
    """Japanese lectures and their English interpretations. A talk is named SPEECH-INTERPRETER."""
    talks = {}
    for path in labels.files("ciair"):
        speech, interpreter = path.stem.rsplit("-", 1)
        source = _ciair_side(snapshot.text(f"dat/JSRC/{speech}.*"), "ja")
        target = _ciair_side(snapshot.text(f"dat/EINTER/{speech}*.{interpreter}.*"), "en")
        talks[path.stem] = labels.join(path, Bitext(source, target))
    return talks


def naist(snapshot: Snapshot) -> Talks:
    """English TED talks and their Japanese interpretations. A talk is named SPEECH-RANK."""
    talks = {}
    for path in labels.files("naist"):
        speech, rank = path.stem.rsplit("-", 1)
        source = _naist_side(snapshot.text(f"TED/{speech}/en_extracted.tsv"), "en")
        target = _naist_side(snapshot.text(f"TED/{speech}/SI.rank_{rank}.tsv"), "ja")
        talks[path.stem] = labels.join(path, Bitext(source, target))
    return talks


def eptic(snapshot: Snapshot) -> Talks:
    """European Parliament speeches and their interpretations. A talk is named for its two languages and text ids."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(snapshot.read("database/texts.xlsx")))
    header, *rows = ([str(cell) for cell in row] for row in workbook.get_sheet_by_index(0).to_python())
    records = [dict(zip(header, row, strict=True)) for row in rows]
    texts = {record["id"].removesuffix(".0"): record for record in records}
    talks = {}
    for path in labels.files("eptic"):
        source_language, target_language, source_id, target_id = path.stem.split("-")
        source, target = _eptic_side(texts[source_id], source_language), _eptic_side(texts[target_id], target_language)
        talks[path.stem] = labels.join(path, Bitext(source, target))
    return talks


def _ciair_side(text: str, language: str) -> Transcript:
    """A sentence ends with a unit that has <SB> or, in a file without that tag, with one that ends in a full stop."""
    _, *fields = _CIAIR_HEADER.split(text)
    tagged = "<SB>" in text
    sentences: list[list[Unit]] = [[]]
    for start, end, body in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        unit = Unit("", " ".join(body.split()), _ciair_seconds(start), _ciair_seconds(end))
        closes = "<SB>" in unit.text if tagged else unit.text.endswith(".")
        has_words = bool(re.sub(r"<\w+>", "", unit.text).strip())
        if has_words or (closes and sentences[-1]):
            sentences[-1].append(unit)
            if closes:
                sentences.append([])
    return Transcript(language, [_joined(units) for units in sentences if units])


def _ciair_seconds(clock: str) -> float:
    minutes, seconds, milliseconds = map(int, clock.split(":"))
    return round(60 * minutes + seconds + milliseconds / 1000, 3)


def _joined(units: Sequence[Unit]) -> Sentence:
    return Sentence(" ".join(unit.text for unit in units), units[0].start, max(unit.end or 0 for unit in units))


def _naist_side(table: str, language: str) -> Transcript:
    """Sentences can end inside a unit, whose time is then shared out evenly among its characters."""
    characters: list[str] = []
    starts, ends = list[float](), list[float]()
    for cells in (line.split("\t") for line in table.splitlines()):
        if len(cells) < 3 or not cells[-1].strip():
            continue
        start, end = float(cells[-3]) / 1000, float(cells[-2]) / 1000
        wording = cells[-1].strip() + (" " if language == "en" else "")
        edges = [start + index * ((end - start) / len(wording)) for index in range(len(wording) + 1)]
        characters += wording
        starts += edges[:-1]
        ends += edges[1:]
    text = "".join(characters)
    cuts = [0, *(found.end() for found in _SENTENCE_ENDS[language].finditer(text)), len(text)]
    sentences = [
        Sentence(text[first:stop].strip(), round(starts[first], 3), round(ends[stop - 1], 3))
        for first, stop in pairwise(cuts)
        if text[first:stop].strip()
    ]
    return Transcript(language, sentences)


def _eptic_side(record: dict[str, str], language: str) -> Transcript:
    """Each sentence has one subtitle cue, which gives its times."""
    texts = re.findall(r"<s id=[^>]+>(.*?)</s>", record["sentence_split_text"], re.DOTALL)
    cues = re.findall(r"(\d+:\d+:[\d.,]+) --> (\d+:\d+:[\d.,]+)", record["subtitled_text"])
    sentences = [
        Sentence(html.unescape(text).strip(" \n\ufeff") or "...", times.parse(start), times.parse(end))
        for text, (start, end) in zip(texts, cues, strict=True)
    ]
    return Transcript(language, sentences)
