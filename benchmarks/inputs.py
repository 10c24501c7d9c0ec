"""Fill a folder with the files that `benchmarks.features` works on.

python -m benchmarks.inputs FOLDER ROWS TALKS
"""

import sys
from pathlib import Path

from benchmarks import invented
from hubalign.formats import export_fields, write_bitext
from hubalign.model import Side
from hubalign.model.link import in_order
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.storage.project import Project
from hubalign.text import tags

CORPUS_ROWS = 100  # in each talk of a corpus: 2,000 of them are 270 hours
_EDITS = 20  # merges in each


def one_talk(folder: Path, rows: int) -> None:
    """Write one talk of so many rows, in each form that a feature reads."""
    talk = invented.talk(rows)
    for ending in ("json", "eaf"):
        write_bitext(talk, folder / f"talk.{ending}")
    write_bitext(talk.with_links(in_order(*(len(talk.on(side).sentences) for side in Side))), folder / "naive.json")
    for side in (talk.source, talk.target):
        _write(folder / f"{side.language}.tsv", [f"{s.start}\t{s.end}\t{s.text}" for s in side.sentences])


def corpus(folder: Path, count: int) -> None:
    """Write so many talks, and a project in which they are corrected."""
    every = [invented.talk(CORPUS_ROWS, f"{number} ") for number in range(count)]
    (folder / "talks").mkdir()
    for number, talk in enumerate(every):
        write_bitext(talk.without_links(), folder / "talks" / f"{number}.json")
    Project(folder / "blank.hubalign", create=True).close()
    with Project(folder / "corpus.hubalign", create=True) as project:
        project.read("PRAGMA synchronous = OFF")
        talks.add(project, [talks.NewTalk(str(k), talk, "timed") for k, talk in enumerate(every)], "")
        for listed in talks.listed(project):
            editor = Editor(project, listed.id, "Aiko")
            for row in range(0, 3 * _EDITS, 3):
                editor.merge(range(row, row + 2))
            editor.confirm(range(len(editor.links)))
    pairs = [
        [tags.plain(export_fields.joined(t, link, side)) for side in Side] for t in every for link in t.links or ()
    ]
    _write(folder / "pairs.tsv", ["\t".join(pair) for pair in pairs if all(pair)])
    for side, language in enumerate(("ja", "en")):
        _write(folder / f"{language}.txt", [pair[side] for pair in pairs])
    _write(folder / "words.txt", ["巣箱", "群れ", "屋上養蜂"])
    _write(folder / "terms.tsv", [f"用語{number}\tterm {number}" for number in range(50 * count)])


def _write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    (place := Path(sys.argv[1])).mkdir()
    one_talk(place, int(sys.argv[2]))
    corpus(place, int(sys.argv[3]))
