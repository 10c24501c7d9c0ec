"""Any run of edits keeps a talk valid, undoes exactly, reopens the same, and is counted right."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from hubalign.model import Side, chain, origins
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.storage.project import Project
from tests import editing, recount
from tests.builders import bitext, numbered, opened, project_with
from tests.strategies import alignments, is_valid, shapes


def state(editor):
    return list(editor.links), *(list(editor.bitext.on(side).sentences) for side in Side)


class AnyEdits(RuleBasedStateMachine):
    names = tuple(editing.EDITS)

    @initialize(links=alignments(7, 8), seed=st.integers())
    def start(self, links, seed):
        self.folder, self.random = TemporaryDirectory(), Random(f"{seed} {links}")
        doubted = numbered(shapes(links))
        doubted.links[:] = [link._replace(confidence=0.5) for link in links]
        self.path = project_with(Path(self.folder.name, "p.hubalign"), talk=doubted)
        self.project = Project(self.path)
        self.project.read("PRAGMA synchronous = OFF")
        self.editor = Editor(self.project, talks.listed(self.project)[0].id, "Aiko")
        self.past, self.future = [state(self.editor)], []

    def teardown(self):
        if hasattr(self, "editor"):
            self.project.close()
            with self.folder:
                self.judge(recount.check(self.path)["talk"])

    def judge(self, counts):
        work = self.editor.work
        assert (work.added, work.moved, work.automatic) == (counts["added"], counts["moved"], counts["automatic"])
        assert counts["greedy"] >= counts["minimum"]

    @rule(count=st.integers(1, 4))
    def edit(self, count):
        for name in self.random.sample(self.names, count):
            if editing.edit(self.editor, self.random, name):
                self.past.append(state(self.editor))
                self.future.clear()

    @precondition(lambda self: self.past[1:])
    @rule()
    def undo(self):
        self.editor.undo()
        self.future.append(self.past.pop())

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.editor.redo()
        self.past.append(self.future.pop())

    @rule()
    def reopen(self):
        before, self.editor = self.editor, Editor(self.project, self.editor.version, "Ben")
        assert (self.editor.work, self.editor.moves_left) == (before.work, pytest.approx(before.moves_left))

    @invariant()
    def the_state_is_that_of_the_standing_edits(self):
        assert state(self.editor) == self.past[-1]

    @invariant()
    def the_rows_hold_every_sentence_once_and_in_order(self):
        links, source, target = state(self.editor)
        assert is_valid(links, len(source), len(target))
        (listed,) = talks.listed(self.project)
        assert (listed.rows, listed.confirmed) == (len(links), sum(link.confirmed for link in links))

    @invariant()
    def sentences_keep_their_order_in_the_original(self):
        for side in map(self.editor.bitext.on, Side):
            spans = [origins.Positions(side.units).span(s.origin) for s in side.sentences if s.origin]
            held = [position for span in spans for position in span]
            assert held == sorted(set(held))


class RowEdits(AnyEdits):
    names = tuple(editing.ROW_EDITS)

    def judge(self, counts):
        super().judge(counts)
        assert counts["performed"] >= counts["minimum"]


TestAnyEdits, TestRowEdits = AnyEdits.TestCase, RowEdits.TestCase
# Shrinking takes minutes here, and a run is short enough to read as it is.
TestAnyEdits.settings = TestRowEdits.settings = settings(
    max_examples=50, stateful_step_count=20, phases=[Phase.generate]
)


@pytest.mark.parametrize(("offset", "head"), [(8, "Well,"), (13, "Well, (F you know)"), (17, "Well, (F you know)")])
def test_a_cut_never_lands_inside_a_tag(tmp_path, offset, head):
    path = project_with(tmp_path / "p.hubalign", talk=bitext(["はい。"], ["Well, (F you know) yes."], chain([(1, 1)])))
    with opened(path, "talk") as editor:
        editor.cut(Side.TARGET, 0, offset)
        assert editor.bitext.target.sentences[0].text == head
