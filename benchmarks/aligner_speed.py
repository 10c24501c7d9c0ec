"""The aligner's speed, whole command against whole command."""

import os
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import data, report
from benchmarks.report import show
from hubalign.align import align, realign
from hubalign.formats import write_bitext
from hubalign.model.excerpt import CONTEXT, Excerpt

_BERTALIGN = 3.3, 8  # sentences a second, and seconds to load, on two cores
_FUGASHI = """
import fugashi, sys
tagger = fugashi.Tagger()
for line in open(sys.argv[1], encoding="utf-8"):
    for token in tagger(line):
        token.feature
"""


def interpreted() -> None:
    """A folder of talks, against Bertalign. Set BERTALIGN_SECONDS to its time for them on this machine."""
    talks = data.talks("ciair").values()
    sentences = sum(len(talk.source.sentences) + len(talk.target.sentences) for talk in talks)
    theirs = float(os.environ.get("BERTALIGN_SECONDS") or sentences / _BERTALIGN[0] + _BERTALIGN[1])
    with TemporaryDirectory() as folder:
        ours, _ = report.command("align", data.folder("ciair"), "-o", folder, repeats=5)
    show("the CIAIR folder: times Bertalign's speed", theirs / ours, least=300, note=f"{ours:.2f} s, {theirs:.0f} s")


def cold() -> None:
    """One talk from a new process, against the imports that it cannot do without."""
    talk = min(data.folder("ciair").glob("*.json"))
    with TemporaryDirectory() as folder:
        ours, _ = report.command("align", talk, "-o", Path(folder, "out.json"), repeats=7)
    floor, _ = report.python("-c", "import numpy, scipy.sparse, fugashi", repeats=7)
    show("one talk: times the imports", ours / floor, 4, note=f"{ours:.2f} s, {floor:.2f} s")


def long() -> None:
    """Long written texts, against merely tokenising their Japanese."""
    pairs, taken = list(chain.from_iterable(data.articles())), {}
    with TemporaryDirectory() as folder:
        text, japanese = Path(folder, "text.json"), Path(folder, "ja.txt")
        for size, repeats in ((20_000, 3), (100_000, 1)):
            bitext = data.parallel(list(islice(cycle(pairs), size)))
            write_bitext(bitext.without_links(), text)
            japanese.write_text("\n".join(sentence.text for sentence in bitext.source.sentences), encoding="utf-8")
            taken[size], memory = report.command("align", text, "-o", Path(folder, "out.json"), repeats=repeats)
            floor, _ = report.python("-c", _FUGASHI, japanese, repeats=repeats)
            note = f"{taken[size]:.1f} s, {floor:.1f} s"
            show(f"{size:,} a side: times a fugashi pass", taken[size] / floor, 4 if repeats > 1 else None, note=note)
            show(f"{size:,} a side: MB", memory, 2048)
    show("five times the text: times the time", taken[100_000] / taken[20_000], 6)


def stretch() -> None:
    """Realigning some rows, as the window does."""
    talk = max(data.talks("naist").values(), key=lambda talk: len(talk.source.sentences))
    talk, rows = talk.with_links(align(talk).links), range(CONTEXT, CONTEXT + 50)
    part = Excerpt.around(talk, rows, CONTEXT).bitext
    show("realigning 50 rows: ms", 1000 * report.seconds(lambda: realign(part, rows), 5), 100)


if __name__ == "__main__":
    report.main([interpreted, cold, long, stretch])
