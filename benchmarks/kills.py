"""Kill a process that edits, imports and merges, and check that all that it had shown is in the project.

python -m benchmarks.kills [KILLS]
"""

import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks import invented
from hubalign.formats import ReadOptions, write_bitext
from hubalign.formats.pairing import file_pairing
from hubalign.model import Side
from hubalign.model.edits.row_edits import Direction, NothingToDo
from hubalign.services import talks, teams
from hubalign.services.editor import Editor
from hubalign.services.files import imports
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest

WORK = "edits", "imports", "merges"
_KILLS_OF_ONE_PROJECT = 12  # so that it also recovers from crash after crash


def shown(editor: Editor) -> str:
    """A digest of what the window would show of a talk."""
    return digest(map(repr, [*editor.links, *editor.bitext.source.sentences, *editor.bitext.target.sentences]))


def edit(editor: Editor, chance: random.Random) -> None:
    """Make one random edit."""
    row, side = chance.randrange(len(editor.links)), chance.choice(list(Side))
    sentence, way = chance.randrange(len(editor.bitext.on(side).sentences)), chance.choice(list(Direction))
    with suppress(NothingToDo):
        chance.choice(
            [
                lambda: editor.add_missing(row, side, way),
                lambda: editor.move(side, sentence, way, new_row=chance.random() < 0.5),
                lambda: editor.confirm(range(row, row + 1)),
                lambda: editor.label([(side, sentence)], "error"),
                editor.undo,
                editor.redo,
            ]
        )()


def work(kind: str, project: Path, seed: int, screen: Connection) -> None:
    """Goes on until it is killed. What it sends stands for what a window would have shown."""
    chance = random.Random(seed)
    with Project(project) as opened:
        editor = Editor(opened, talks.named(opened, ["first"])[0].id)
        screen.send(None)
        for number in range(10**6):
            names, folder = [f"{seed}-{number}-{k}" for k in range(3)], project.parent / f"{seed}-{number}"
            if kind == "edits":
                edit(editor, chance)
                screen.send(("first", editor.head, shown(editor)))
                continue
            folder.mkdir()
            for name in names:
                write_bitext(invented.talk(30, name), folder / f"{name}.json")
            into = project if kind == "imports" else folder / "theirs.hubalign"
            imports.import_talks(into, file_pairing.find([folder], ReadOptions()))
            with Project(into) as source:
                editors = [Editor(source, talk.id) for talk in talks.named(source, names)]
                if kind == "merges":
                    edit(editors[0], chance)
                    teams.merge(project, [into])
            for name, each in zip(names, editors, strict=True):
                screen.send((name, each.head, shown(each)))


def check(project: Path, seen: dict[str, tuple[str | None, str]]) -> None:
    """Assert that the project is sound, and holds all that had been shown."""
    with Project(project) as opened:
        assert opened.read("PRAGMA integrity_check") == [("ok",)]
        listed = {talk.name: talk for talk in talks.listed(opened)}
        assert seen.keys() <= listed.keys(), "a talk was lost"
        assert len(listed) % 3 == 1, "half an import or half a merge was stored"
        for name, talk in listed.items():
            editor = Editor(opened, talk.id)
            assert (talk.rows, talk.confirmed) == (len(editor.links), editor.confirmed)
            if name in seen:
                head, state = seen[name]
                # One more edit may have been stored, but not yet shown.
                if editor.head != head:
                    assert editor.entries[-1].parent == head, "an edit was lost"
                    seen[name] = editor.head, shown(editor)
                else:
                    assert shown(editor) == state, "the rows are not those that were shown"


def kill_repeatedly(folder: Path, kills: int) -> Counter[str]:
    """Kill and check so many times. Gives what happened, and how often."""
    if sys.platform == "win32":
        context = multiprocessing.get_context("spawn")
    else:
        context = multiprocessing.get_context("forkserver")  # which spares each process the imports
    context.set_forkserver_preload(["benchmarks.invented", "hubalign.services.training", "hubalign.services.teams"])
    chance, counts = random.Random(0), Counter[str]()
    project, seen = folder / "work" / "project.hubalign", dict[str, tuple[str | None, str]]()
    for number in range(kills):
        if number % _KILLS_OF_ONE_PROJECT == 0:
            shutil.rmtree(project.parent, ignore_errors=True)
            project.parent.mkdir()
            with Project(project, create=True) as opened:
                talks.add(opened, [talks.NewTalk("first", invented.talk(60), "imported")], "")
                seen = {"first": (None, shown(Editor(opened, talks.listed(opened)[0].id)))}
        kind, (ours, theirs) = WORK[number % len(WORK)], context.Pipe(duplex=False)
        process = context.Process(target=work, args=(kind, project, number, theirs))
        process.start()
        theirs.close()
        ours.recv()
        messages = [ours.recv()]  # it is well under way
        time.sleep(chance.uniform(0, 0.1))
        assert process.is_alive(), "the process failed by itself"
        process.kill()
        process.join()
        with ours, suppress(EOFError):
            while True:
                messages.append(ours.recv())
        seen |= {name: (head, state) for name, head, state in messages}
        counts[f"kills during {kind}"] += 1
        counts["kills in mid-transaction"] += Path(f"{project}-journal").exists()
        counts["results shown, and found again"] += len(messages)
        check(project, seen)
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for label, count in kill_repeatedly(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1000).items():
            print(f"{label:<40}{count:>8}")
