"""Finding and replacing text across a project."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hubalign.model import AlignedBitext, Change, Progress, Sentence, Side, no_progress
from hubalign.model.edits import NothingToDo
from hubalign.services.editor import Editor
from hubalign.services.open_version import Outdated
from hubalign.storage.project import Project
from hubalign.text import tags
from hubalign.text.folding import Query

MOST_HITS = 5000
_read: dict[tuple[Path, str], tuple[str | None, AlignedBitext]] = {}
"""Each talk as it was last searched, with its head then."""


class Scope(NamedTuple):
    sides: tuple[Side, ...] = (Side.SOURCE, Side.TARGET)
    talk: str | None = None


class Hit(NamedTuple):
    talk: str
    row: int
    side: Side
    sentence: int
    text: str
    span: tuple[int, int]
    facing: str
    """The other side of its row, without tags."""


def find(path: Path, query: Query, scope: Scope, progress: Progress = no_progress) -> tuple[list[Hit], int]:
    """The first hits, and how many there are. Interpreters of one speech stand together at each place in it."""
    hits, count, speeches = [], 0, dict[str, int]()
    with Project(path) as project:
        for talk, speech, bitext in _talks(project, scope, progress):
            order = speeches.setdefault(speech, len(speeches))
            for row, link in enumerate(bitext.links):
                for side, index in link.members(scope.sides):
                    for span in query.spans(text := bitext.on(side).sentences[index].text):
                        if (count := count + 1) <= MOST_HITS:
                            facing = tags.wording(bitext.sentences(link, side.other))
                            place = order, link.source.start if side else index, side
                            hits.append((place, Hit(talk, row, side, index, text, span, facing)))
    return [hit for _, hit in sorted(hits, key=lambda each: each[0])], count


def replace_one(editor: Editor, hit: Hit, query: Query, new: str) -> Change:
    old = editor.bitext.on(hit.side).sentences[hit.sentence : hit.sentence + 1]
    if not old or old[0].text != hit.text:
        raise NothingToDo("That sentence has changed. Search again.")
    return editor.rewrite({(hit.side, hit.sentence): old[0].with_text(query.replaced(hit.text, new, hit.span[0]))})


def replace_all(
    path: Path, query: Query, scope: Scope, new: str, annotator: str, progress: Progress = no_progress
) -> tuple[int, int]:
    """Each talk gets one edit. Gives the sentences changed, and those left alone because nothing of them would stay."""
    planned: dict[str, dict[tuple[Side, int], Sentence]] = {}
    emptied = 0
    with Project(path) as project:
        for talk, _, bitext in _talks(project, scope, progress):
            for side in scope.sides:
                for index, old in enumerate(bitext.on(side).sentences):
                    if (text := query.replaced(old.text, new)) != old.text and text.strip():
                        planned.setdefault(talk, {})[side, index] = old.with_text(text)
                    emptied += text != old.text and not text.strip()
        for number, (talk, sentences) in enumerate(planned.items()):
            progress("Replacing", number / len(planned))
            editor = Editor(project, talk, annotator)
            if editor.head != _read[path, talk][0]:
                raise Outdated(path, "another window or command has changed this talk, so this edit was not made")
            editor.rewrite(sentences)
    return sum(map(len, planned.values())), emptied


def _talks(project: Project, scope: Scope, progress: Progress) -> Iterator[tuple[str, str, AlignedBitext]]:
    rows = project.read("SELECT talks.id, speech, head FROM talks JOIN bitexts ON bitext = bitexts.id ORDER BY name")
    for key in [key for key in _read if key[0] != project.path]:
        del _read[key]
    for number, (talk, speech, head) in enumerate(rows):
        if scope.talk in (None, talk):
            progress("Searching", number / len(rows))
            if (key := (project.path, talk)) not in _read or _read[key][0] != head:
                editor = Editor(project, talk)
                _read[key] = editor.head, editor.bitext
            yield talk, speech, _read[key][1]
