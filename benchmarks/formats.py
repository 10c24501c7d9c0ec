"""Reading and writing each format at 10,000 and 100,000 rows, and XML against a bare lxml parse.

python -m benchmarks.formats [ENDING...]
"""

import gc
import io
import json
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from xml.sax.saxutils import escape

from lxml import etree

from benchmarks import invented
from hubalign.formats import read_document, registry, write_bitext, write_glossary
from hubalign.formats.tables import xlsx
from hubalign.model import Bitext, WordPair, times

SIZES = 10_000, 100_000
_MOST_GROWTH, _MOST_OVER_LXML = 12, 5
talk = cache(invented.talk)
Said = list[tuple[float, float, str]]
"""The start, the end and the text of each sentence."""


def _lines(head: str, line: str, tail: str = "") -> Callable[[Said], bytes]:
    """A maker of files that have `line` for each sentence, filled with its number, times and text."""

    def make(said: Said) -> bytes:
        body = []
        for number, (start, end, text) in enumerate(said, 1):
            clock = {"start_clock": times.to_text(start, 3), "end_clock": times.to_text(end, 3)}
            body.append(line.format(number=number, start=start, end=end, text=text, xml=escape(text), **clock))
        return (head + "".join(body) + tail).encode()

    return make


def _joined(*parts: Callable[[Said], bytes]) -> Callable[[Said], bytes]:
    return lambda said: b"".join(part(said) for part in parts)


def _word(said: Said) -> bytes:
    head = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    body = _lines(head, "<w:p><w:r><w:t>{xml}</w:t></w:r></w:p>", "</w:body></w:document>")(said)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", body)
    return file.getvalue()


FOREIGN: dict[str, Callable[[Said], bytes]] = {
    "transcript.eaf": _joined(
        _lines(
            "<ANNOTATION_DOCUMENT><TIME_ORDER>",
            '<TIME_SLOT TIME_SLOT_ID="a{number}" TIME_VALUE="{number}000"/>'
            '<TIME_SLOT TIME_SLOT_ID="b{number}" TIME_VALUE="{number}900"/>',
        ),
        _lines(
            '</TIME_ORDER><TIER TIER_ID="ja">',
            '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="n{number}" '
            'TIME_SLOT_REF1="a{number}" TIME_SLOT_REF2="b{number}">'
            "<ANNOTATION_VALUE>{xml}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n",
            "</TIER></ANNOTATION_DOCUMENT>",
        ),
    ),
    "transcript.exb": _joined(
        _lines("<basic-transcription>", '<tli id="a{number}" time="{start}"/><tli id="b{number}" time="{end}"/>\n'),
        _lines("<tier>", '<event start="a{number}" end="b{number}">{xml}</event>\n', "</tier></basic-transcription>"),
    ),
    "memory.tmx": _lines(
        "<tmx><body>",
        '<tu><tuv xml:lang="ja"><seg>{xml}</seg></tuv><tuv xml:lang="en"><seg>It is {number}.</seg></tuv></tu>\n',
        "</body></tmx>",
    ),
    "transcript.srt": _lines("", "{number}\n{start_clock} --> {end_clock}\n{text}\n\n"),
    "transcript.vtt": _lines("WEBVTT\n\n", "{start_clock} --> {end_clock}\n{text}\n\n"),
    "transcript.json": lambda said: json.dumps(
        [{"start": start, "end": end, "text": text} for start, end, text in said]
    ).encode(),
    "transcript.tsv": _lines("start\tend\ttext\n", "{start}\t{end}\t{text}\n"),
    "transcript.csv": _lines("", '{start_clock},{end_clock},"{text}"\n'),
    "transcript.xlsx": lambda said: xlsx.workbook({"talk": [("start", "end", "text"), *said]}, Path()),
    "transcript.docx": _word,
    "transcript.txt": _lines("", "{text}\n"),
    "transcript.ciair": _lines("", "{number:04} - 00:01:000-00:02:000 N:\n{text}<SB>\n"),
    "links.ladder": _lines("0\t0\t0.5\n", "{number}\t{number}\t0.5\n"),
    "glossary.edict": _lines("", "蜂{number} [はち] /(n) bee {number}/\n"),
}
"""Files as other programs write them."""


def seconds(works: Sequence[Callable[[], object]]) -> list[float]:
    """Processor time, the best of three turns. Taking turns spreads the machine's noise over all alike."""
    best = [float("inf")] * len(works)
    for _ in range(3):
        for number, work in enumerate(works):
            gc.collect()
            start = time.process_time()
            work()
            best[number] = min(best[number], time.process_time() - start)
    return best


def row(name: str, paths: list[Path], writes: list[Callable[[], object]], readable: bool = True) -> bool:
    """Print a line of the table. Gives whether it meets the targets."""
    cells, met, read = [], True, 0.0
    for works in (writes, [partial(read_document, path) for path in paths if readable]):
        if works:
            small, read = seconds(works)
            met &= read <= _MOST_GROWTH * small
        cells += [f"{read:.2f}", f"{read / small:.1f}"] if works else ["", ""]
    if paths[1].suffix in (".eaf", ".exb", ".tbx", ".tmx", ".xml"):
        own = list(paths[1].parent.glob(f"{paths[1].stem}*{paths[1].suffix}"))
        read, bare = seconds([partial(read_document, paths[1]), lambda: [etree.parse(path) for path in own]])
        met &= read <= _MOST_OVER_LXML * bare
        cells.append(f"{read / bare:.1f}")
    print("|", " | ".join([name, *cells, ""][:6]), "|", "" if met else "MISSED", flush=True)
    return met


def measure(name: str, folder: Path) -> bool:
    """Make the files of one kind, and print their line. Gives whether it meets the targets."""
    paths, talks = [folder / str(size) / name for size in SIZES], [talk(size) for size in SIZES]
    if name in FOREIGN:
        for path, size, each in zip(paths, SIZES, talks, strict=True):
            path.write_bytes(FOREIGN[name](_said(each)[:size]))
        return row(name, paths, [])
    if name.startswith("glossary"):
        lists = ([WordPair.of("ja", f"蜂{number}", "en", f"bee {number}") for number in range(size)] for size in SIZES)
        return row(name, paths, [partial(write_glossary, *each) for each in zip(lists, paths, strict=True)])
    writes: list[Callable[[], object]] = [partial(write_bitext, *each) for each in zip(talks, paths, strict=True)]
    return row(name, paths, writes, registry.for_writing(paths[0]).readable)


def _said(bitext: Bitext) -> Said:
    return [(each.start or 0, each.end or 0, each.text) for each in bitext.source.sentences]


def main() -> None:
    """Print the table, for the endings on the command line or for all."""
    names = [*FOREIGN, *(f"export{each.endings[0]}" for each in registry.WRITABLE), "glossary.tbx"]
    print("| file | write, s | growth | read, s | growth | over lxml |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            Path(folder, str(size)).mkdir()
        met = [measure(name, Path(folder)) for name in names if name.endswith(tuple(sys.argv[1:]) or "")]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
