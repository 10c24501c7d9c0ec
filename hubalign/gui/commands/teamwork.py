"""Commands for teams: statuses, handing out, merging, and decisions that conflict."""

from hubalign.formats.output import file_name
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.handing import HandOutDialog
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.panels.lexicon import LexiconPanel
from hubalign.gui.translating import tr
from hubalign.gui.widgets import plain_label
from hubalign.jobs import task
from hubalign.model.edits import NothingToDo
from hubalign.services import teams
from hubalign.services.talks import Status
from hubalign.services.teams import MergeResult
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import ENDING


class Teamwork:
    def __init__(self, desk: Desk, lexicon: LexiconPanel) -> None:
        self._desk, self._lexicon, self._window = desk, lexicon, desk.window

    def set_status(self) -> None:
        lines = [*((tr(status), "") for status in Status), (tr("Follow the talk's progress"), "")]
        if (line := Picker(self._window, tr("Status"), lines).pick()) is not None:
            self._record(Topic.STATUS, [*Status, ""][line])

    def assign(self) -> None:
        current = self._desk.talks[self._desk.talk.talk].assignee
        if (name := common.ask_text(self._window, tr("Assignee"), tr("Who corrects this talk?"), current)) is not None:
            self._record(Topic.ASSIGNEE, name)

    def name_interpreter(self) -> None:
        question = tr("Who interprets this talk? The report sums up each interpreter's talks.")
        current = decisions.value(self._desk.opened, Topic.INTERPRETER, (self._desk.talk.talk,), "")
        if (name := common.ask_text(self._window, tr("Interpreter"), question, current)) is not None:
            self._record(Topic.INTERPRETER, name)

    def hand_out(self) -> None:
        desk, project = self._desk, self._desk.opened.path
        dialog = HandOutDialog(self._window, list(desk.talks.values()), list(desk.talks).index(desk.talk.talk))
        if not dialog.ask():
            return
        name = dialog.assignee.text().strip()
        suggested = desk.folder / file_name(f"{project.stem}-{name or 'part'}")
        if path := common.ask_output(
            self._window, tr("Hand out talks"), suggested, [("hubalign", ENDING)], replacing=False
        ):

            def done(_: None) -> None:
                desk.list_talks()
                desk.say(tr("Exported to {path}", path=path))

            desk.wait_for(
                desk.job(task(teams.hand_out, project, dialog.chosen, path, name, desk.annotator()), done=done)
            )

    def merge(self) -> None:
        desk = self._desk

        def show(merged: MergeResult) -> None:
            self._reload()
            lines = [
                tr("Talks added: {count}", count=len(merged.added)),
                tr("Talks brought up to date: {count}", count=len(merged.updated)),
                tr("Kept beside another version: {count}", count=len(merged.versions)),
                tr("Decisions that conflict: {count}", count=merged.conflicts),
            ]
            names, offer = "\n".join(merged.added + merged.updated + merged.versions), tr("Settle conflicts…")
            if common.tell(self._window, "\n".join(lines), names, offer if merged.conflicts else ""):
                self.settle_conflicts()

        if paths := common.ask_inputs(
            self._window, tr("Merge projects"), desk.folder, f"hubalign (*{ENDING})", several=True
        ):
            desk.wait_for(desk.job(task(teams.merge, desk.opened.path, paths), done=show))

    def settle_conflicts(self) -> None:
        desk = self._desk
        if not (conflicts := teams.conflicts(desk.opened)):
            raise NothingToDo("No decisions conflict.")
        for number, (topic, subject, about, rivals) in enumerate(conflicts, 1):
            lines = [
                ("—" if x.value in (None, "") else tr(str(x.value)), f"{x.annotator}, {x.time[:10]}") for x in rivals
            ]
            picker = Picker(self._window, f"{tr('Which decision holds?')} {number}/{len(conflicts)}", lines)
            picker.body.insertWidget(0, plain_label(f"{tr(topic)}: {about}"))
            if (line := picker.pick()) is None:
                break
            decisions.record(desk.opened, topic, {subject: rivals[line].value}, desk.annotator())
        self._reload()

    def _reload(self) -> None:
        self._desk.reload()
        self._lexicon.reread()

    def _record(self, topic: Topic, value: object) -> None:
        teams.decide(self._desk.opened, [self._desk.talk.talk], {topic: value}, self._desk.annotator())
        self._desk.list_talks()
