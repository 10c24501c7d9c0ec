"""How the report scales, and the effort paper's table on interpreted talks."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import aligner_quality, report
from benchmarks.report import show
from hubalign import effort
from hubalign.align import align
from hubalign.cli.common import print_table
from hubalign.model import AlignedBitext, Sentence, Side, Transcript, chain
from hubalign.model.edits.row_edits import Direction, NothingToDo
from hubalign.report import aligners, export_report
from hubalign.services import comparison, talks, teams
from hubalign.services.editor import Editor
from hubalign.storage.project import Project
from training import datasets

ROWS, EDITS = 100, 100  # of each talk


def _talk(number: int, rows: int) -> AlignedBitext:
    source = [Sentence(f"講演{number}の第{k}文です。", 4.0 * k, 4.0 * k + 3) for k in range(rows)]
    target = [Sentence(f"(F uh) This is sentence {k} of talk {number}.", 4.0 * k + 2, 4.0 * k + 5) for k in range(rows)]
    links = [link._replace(confidence=0.8) for link in chain([(1, 1)] * rows)]
    return AlignedBitext(Transcript("ja", source), Transcript("en", target), links)


def _project(path: Path, count: int, rows: int = ROWS, edits: int = EDITS) -> Path:
    """Each talk has so many random edits, a tenth of them cuts. Every fifth talk is left half confirmed."""
    random = Random(0)
    with Project(path, create=True) as project:
        project.read("PRAGMA synchronous = OFF")
        project.read("PRAGMA journal_mode = MEMORY")
        talks.add(project, [talks.NewTalk(f"talk {k}", _talk(k, rows), "naive") for k in range(count)], "")
        for number, talk in enumerate(talks.listed(project)):
            editor = Editor(project, talk.id, f"annotator {number % 7}")
            while len(editor.entries) < edits:
                side, sentence = random.choice(list(Side)), random.randrange(rows)
                with suppress(NothingToDo):
                    if random.random() < 0.1:
                        editor.cut(side, sentence, 6)
                    else:
                        editor.move(side, sentence, random.choice(list(Direction)))
            editor.confirm(range(len(editor.links) // (1 if number % 5 else 2)))
    return path


def _processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def scaling() -> None:
    """Processor time, with the libraries loaded beforehand, so that a fixed start does not flatter the ratio."""
    with TemporaryDirectory() as folder:
        small, large = (_project(Path(folder, f"{count}.hubalign"), count) for count in (100, 1000))
        for ending in (".csv", ".xlsx", ".html"):
            few, many = (partial(export_report, path, path.with_suffix(ending)) for path in (small, large))
            few()
            before, seconds, after = _processor_seconds(few), _processor_seconds(many), _processor_seconds(few)
            note = f"{seconds:.1f} s against {(before + after) / 2:.2f} s"
            show(
                f"{ending} report, 1,000 talks and 100,000 edits against a tenth",
                2 * seconds / (before + after),
                12,
                note=note,
            )
        office = Path(folder, "office.hubalign")
        Project(office, create=True).close()
        for name in ("merging those 1,000 talks", "merging them again"):
            show(f"{name}, seconds", _processor_seconds(partial(teams.merge, office, [large])))


def one_long_talk() -> None:
    """Processor time for the report on one talk, against one a tenth as long."""
    with TemporaryDirectory() as folder:
        paths = [_project(Path(folder, f"{rows}.hubalign"), 1, rows, rows // 5) for rows in (10, 5000, 50_000)]
        _, few, many = (_processor_seconds(partial(export_report, path, path.with_suffix(".csv"))) for path in paths)
        show("one talk of 50,000 rows against a tenth", many / few, note=f"{many:.1f} s against {few:.2f} s")


def table() -> None:
    """The table that `hubalign compare` prints, but no talk is aligned with weights that have seen its speech."""
    for corpus in aligner_quality.SPOKEN:
        references, knowing = datasets.talks(corpus), aligner_quality.held_out()
        scores = comparison.scores(references, {}, ["length"])
        for method in ("lexical", "timed"):
            scores[method] = [
                effort.score(align(talk.without_links(), method, knowing(name)).links, talk.links)
                for name, talk in references.items()
            ]
        print(corpus)
        print_table(aligners.to_cells(aligners.table(scores)))


if __name__ == "__main__":
    report.main([scaling, one_long_talk, table])
