"""Any run of hand-outs, edits, corrections, undo, statuses and merges loses no work, and is counted right."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from hubalign.formats import ExportOptions
from hubalign.model import Side
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.origins import without_spaces
from hubalign.report import read_tables
from hubalign.services import teams
from hubalign.services.files import exports
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project
from tests import editing, recount
from tests.builders import listed, opened, project_with, rendition

PEOPLE = st.sampled_from(["Manager", "Aiko", "Ben"])
ANNOTATORS = st.sampled_from(["Aiko", "Ben"])
EDITS = [*editing.EDITS, *["retype", "cut", "join", "confirm", "confirm all"] * 2]


def own_work(editor):
    """The standing edits made in this version. A merge may log a correction again, so that goes by its own id."""
    return [entry.correction or entry.id for entry in editor.standing if not entry.shared]


class Teamwork(RuleBasedStateMachine):
    @initialize(seed=st.integers())
    def start(self, seed):
        self.folder, self.random = TemporaryDirectory(), Random(seed)
        self.office = project_with(Path(self.folder.name, "office.hubalign"), a=rendition("A"), b=rendition("B"))
        self.files, self.handed, self.described = {"Manager": self.office}, 0, []

    def editor(self, person):
        path = self.files.get(person, self.office)
        return opened(path, self.random.choice(list(listed(path))), person)

    @rule(person=ANNOTATORS)
    def hand_out(self, person):
        self.merge(person)
        self.handed += 1
        self.files[person] = self.office.with_stem(f"{person} {self.handed}")
        versions = [each.id for each in listed(self.office).values()]
        teams.hand_out(
            self.office, self.random.sample(versions, self.random.choice([1, 2])), self.files[person], person, "Manager"
        )

    @rule(person=PEOPLE, count=st.integers(1, 4))
    def edit(self, person, count):
        with self.editor(person) as editor:
            editor.ask = lambda _: True
            for name in self.random.sample(EDITS, count):
                editing.edit(editor, self.random, name)

    @rule(person=PEOPLE, redo=st.booleans())
    def undo(self, person, redo):
        with self.editor(person) as editor:
            editor.ask = lambda _: True
            with suppress(NothingToDo):
                editor.redo() if redo else editor.undo()

    @rule(person=PEOPLE)
    def check(self, person):
        with self.editor(person) as editor:
            teams.decide(editor.project, [editor.version], {Topic.STATUS: "checked"}, person)
            self.described.append(self.judged(editor))

    def judged(self, editor):
        """What "checked" is a statement about."""
        return (
            editor.stored.record.talk,
            editor.confirmed,
            [(len(link.target), link.confirmed) for link in editor.links],
        )

    @rule(person=ANNOTATORS)
    def merge(self, person):
        if person not in self.files:
            return
        before = self.work_in(self.files[person]), self.work_in(self.office)
        teams.merge(self.office, [self.files[person]])
        after = self.work_in(self.office)
        # An edit may only be gone if its author, or a colleague who was given it, has undone it.
        undone = self.undone_in(self.office) | self.undone_in(self.files[person])
        for work in (*before[0], *before[1]):
            assert any(set(work) - undone <= set(kept) for kept in after)
        again = teams.merge(self.office, [self.files[person]])
        assert (again.added, again.updated, again.versions) == ([], [], []) and self.work_in(self.office) == after

    def work_in(self, path):
        found = []
        for name in listed(path):
            with opened(path, name) as editor:
                found.append(own_work(editor))
        return found

    def undone_in(self, path):
        with Project(path) as project:
            query = "SELECT coalesce(e.correction, e.id) FROM log u JOIN log e ON u.refers = e.id WHERE u.kind = 'undo'"
            return {id_ for (id_,) in project.read(query)}

    def teardown(self):
        if not hasattr(self, "folder"):
            return
        with self.folder:
            for person in ("Aiko", "Ben"):
                self.merge(person)
            self.settle_all()
            self.check_statuses()
            self.check_report_and_export()

    def settle_all(self):
        with Project(self.office) as project:
            for _ in range(50):
                if not (conflicts := teams.conflicts(project)):
                    return
                teams.resolve(project, conflicts[0], self.random.choice(conflicts[0].choices), "Manager")
        raise AssertionError(f"this cannot be settled: {conflicts[0]}")

    def check_statuses(self):
        for name, version in listed(self.office).items():
            if version.status == "checked":
                with opened(self.office, name) as editor:
                    assert self.judged(editor) in self.described

    def check_report_and_export(self):
        recount.check(self.office)
        counting, folder = recount.counting(self.office), self.office.with_name("export")
        exports.export_talks(self.office, folder, ExportOptions("json"))
        written = {path.stem: json.loads(path.read_bytes()) for path in folder.iterdir()}
        assert sorted(written) == ["a", "b"]
        for name, file in written.items():
            rows = [[len(source), len(target)] for source, target in file["links"]]
            texts = [[sentence["text"] for sentence in file[side]] for side in ("source", "target")]
            assert (texts, rows, file.get("confirmed", [False] * len(rows))) == counting[name]
        total = read_tables(self.office)["effort"].query("scope == 'project'").iloc[0]
        assert (total.rows, total.confirmed) == tuple(
            sum(how(each[2]) for each in counting.values()) for how in (len, sum)
        )


class OnlyWording(Teamwork):
    """Once the conflicts are settled, all talks have the same speaker's text, however it is cut."""

    @rule(person=PEOPLE, count=st.integers(1, 3))
    def edit(self, person, count):
        with self.editor(person) as editor:
            editor.ask = lambda _: True
            for name in self.random.choices(["retype", "retype", "cut", "confirm", "merge"], k=count):
                editing.edit(editor, self.random, name)

    def check_report_and_export(self):
        wordings = set()
        for name in listed(self.office):
            with opened(self.office, name) as editor:
                wordings.add(without_spaces("".join(each.text for each in editor.bitext.on(Side.SOURCE).sentences)))
        assert len(wordings) == 1


TestTeamwork, TestOnlyWording = Teamwork.TestCase, OnlyWording.TestCase
# Shrinking takes minutes here, and a run is short enough to read as it is.
TestTeamwork.settings = TestOnlyWording.settings = settings(
    max_examples=25, stateful_step_count=25, phases=[Phase.generate]
)
