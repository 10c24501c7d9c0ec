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


def _lines(head: str, line: str, tail: str = "") -> Callable[[Said], bytes]:
    def spelt(said: Said) -> bytes:
        body = (
            line.format(k=k, a=a, b=b, text=text, xml=escape(text), A=times.to_text(a, 3), B=times.to_text(b, 3))
            for k, (a, b, text) in enumerate(said, 1)
        )
        return (head + "".join(body) + tail).encode()

    return spelt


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
            '<TIME_SLOT TIME_SLOT_ID="a{k}" TIME_VALUE="{k}000"/><TIME_SLOT TIME_SLOT_ID="b{k}" TIME_VALUE="{k}900"/>',
        ),
        _lines(
            '</TIME_ORDER><TIER TIER_ID="ja">',
            '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="n{k}" TIME_SLOT_REF1="a{k}" TIME_SLOT_REF2="b{k}">'
            "<ANNOTATION_VALUE>{xml}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n",
            "</TIER></ANNOTATION_DOCUMENT>",
        ),
    ),
    "transcript.exb": _joined(
        _lines("<basic-transcription>", '<tli id="a{k}" time="{a}"/><tli id="b{k}" time="{b}"/>\n'),
        _lines("<tier>", '<event start="a{k}" end="b{k}">{xml}</event>\n', "</tier></basic-transcription>"),
    ),
    "memory.tmx": _lines(
        "<tmx><body>",
        '<tu><tuv xml:lang="ja"><seg>{xml}</seg></tuv><tuv xml:lang="en"><seg>It is {k}.</seg></tuv></tu>\n',
        "</body></tmx>",
    ),
    "transcript.srt": _lines("", "{k}\n{A} --> {B}\n{text}\n\n"),
    "transcript.vtt": _lines("WEBVTT\n\n", "{A} --> {B}\n{text}\n\n"),
    "transcript.json": lambda said: json.dumps([{"start": a, "end": b, "text": text} for a, b, text in said]).encode(),
    "transcript.tsv": _lines("start\tend\ttext\n", "{a}\t{b}\t{text}\n"),
    "transcript.csv": _lines("", '{A},{B},"{text}"\n'),
    "transcript.xlsx": lambda said: xlsx.workbook({"talk": [("start", "end", "text"), *said]}, Path()),
    "transcript.docx": _word,
    "transcript.txt": _lines("", "{text}\n"),
    "transcript.ciair": _lines("", "{k:04} - 00:01:000-00:02:000 N:\n{text}<SB>\n"),
    "links.ladder": _lines("0\t0\t0.5\n", "{k}\t{k}\t0.5\n"),
    "glossary.edict": _lines("", "蜂{k} [はち] /(n) bee {k}/\n"),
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
    paths, talks = [folder / str(size) / name for size in SIZES], [talk(size) for size in SIZES]
    if name in FOREIGN:
        for path, size, each in zip(paths, SIZES, talks, strict=True):
            path.write_bytes(FOREIGN[name](_said(each)[:size]))
        return row(name, paths, [])
    if name.startswith("glossary"):
        lists = ([WordPair.of("ja", f"蜂{k}", "en", f"bee {k}") for k in range(size)] for size in SIZES)
        return row(name, paths, [partial(write_glossary, *each) for each in zip(lists, paths, strict=True)])
    writes: list[Callable[[], object]] = [partial(write_bitext, *each) for each in zip(talks, paths, strict=True)]
    return row(name, paths, writes, registry.for_writing(paths[0]).readable)


def _said(bitext: Bitext) -> Said:
    return [(s.start or 0, s.end or 0, s.text) for s in bitext.source.sentences]


def main() -> None:
    names = [*FOREIGN, *(f"export{each.endings[0]}" for each in registry.WRITABLE), "glossary.tbx"]
    print("| file | write, s | growth | read, s | growth | over lxml |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            Path(folder, str(size)).mkdir()
        met = [measure(name, Path(folder)) for name in names if name.endswith(tuple(sys.argv[1:]) or "")]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
