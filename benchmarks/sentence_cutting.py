"""How well sentences are found once the labelled talks have lost their punctuation.

    python -m benchmarks.sentence_cutting CIAIR/dat NAIST/TED

The units and times are the corpora's own. The right boundaries are the labelled talks' sentence ends.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from benchmarks import data
from hubalign.model import Sentence, Transcript, Unit
from hubalign.text.cutting import UnitKind, sentences

_PUNCTUATION = re.compile(r"<SB>|[。、，．？！「」『』!\"“”]|\?(?!\))|[.,](?!\d)")
_NOT_COUNTED = re.compile(r"<\w+>|[\W_]")
_CIAIR_UNIT = re.compile(r"(?m)^\d{4} - (\d+):(\d+):(\d+)-(\d+):(\d+):(\d+) [NI]:")
_SPEAKERS = {"ciair": "JSRC/{speech}.*", "naist": "{speech}/en_extracted.tsv"}
_INTERPRETERS = {"ciair": "EINTER/{speech}.*.{interpreter}.*", "naist": "{speech}/SI.rank_{interpreter}.tsv"}


def transcripts(corpus: str, folder: Path) -> Iterator[tuple[Transcript, list[Unit]]]:
    """Each labelled transcript once, with its units as a recogniser without punctuation would give them."""
    found: dict[Path, Transcript] = {}
    for name, talk in data.talks(corpus).items():
        speech, _, interpreter = name.rpartition("-")
        for pattern, transcript in ((_SPEAKERS[corpus], talk.source), (_INTERPRETERS[corpus], talk.target)):
            found[min(folder.glob(pattern.format(speech=speech, interpreter=interpreter)))] = transcript
    for path, transcript in found.items():
        read = _ciair_units if corpus == "ciair" else _naist_units
        timed = read(path.read_text(encoding="utf-8-sig"))
        bare = ((_PUNCTUATION.sub("", text), start, end) for text, start, end in timed)
        yield transcript, [Unit("", text, start, end) for text, start, end in bare if _NOT_COUNTED.sub("", text)]


def boundaries(cut: Iterable[Sentence]) -> set[int]:
    """The number of letters before each boundary inside the text."""
    ends = list(accumulate(len(_NOT_COUNTED.sub("", sentence.text)) for sentence in cut))
    return set(ends) - {0, *ends[-1:]}


def _ciair_units(text: str) -> Iterator[tuple[str, float, float]]:
    _, *fields = _CIAIR_UNIT.split(text)
    for at in range(0, len(fields), 7):
        start, end = (
            60 * int(minutes) + int(seconds) + int(milliseconds) / 1000
            for minutes, seconds, milliseconds in (fields[at : at + 3], fields[at + 3 : at + 6])
        )
        yield " ".join(fields[at + 6].split()), start, end


def _naist_units(text: str) -> Iterator[tuple[str, float, float]]:
    for line in text.splitlines():
        if line.count("\t") >= 2 and line.rpartition("\t")[2].strip():
            *_, start, end, words = line.split("\t")
            yield words.strip(), float(start) / 1000, float(end) / 1000


def main() -> None:
    """Print the precision, recall and F1 of boundaries for each corpus and language."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ciair", type=Path)
    parser.add_argument("naist", type=Path)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for corpus, folder in vars(parser.parse_args()).items():
        for transcript, units in transcripts(corpus, folder):
            right = boundaries(transcript.sentences)
            found = boundaries(sentences(units, UnitKind.FRAGMENTS, transcript.language))
            for name in (corpus, "both"):
                totals[f"{transcript.language} {name}"].update(
                    right=len(right), found=len(found), both=len(right & found)
                )
    print("text      boundaries  precision  recall    F1")
    for name, counts in sorted(totals.items()):
        wanted, given, both = (counts[each] for each in ("right", "found", "both"))
        print(f"{name:9} {wanted:10} {both / given:10.1%} {both / wanted:7.1%} {2 * both / (wanted + given):5.1%}")


if __name__ == "__main__":
    main()
