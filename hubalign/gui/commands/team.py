"""Commands for teams: statuses, handing out, merging, and decisions that conflict."""

from functools import partial

from hubalign.formats.output import file_name
from hubalign.gui import prompts
from hubalign.gui.dialogs.conflict import ConflictDialog
from hubalign.gui.dialogs.handout import HandOutDialog
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.operations import Operations
from hubalign.gui.session import EVERYTHING, Changes, Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import name_list
from hubalign.jobs import task
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import teams
from hubalign.services.talks import Status
from hubalign.services.teams import Conflict, MergeResult
from hubalign.storage.decisions import Decision, Topic
from hubalign.storage.project import ENDING

_NOTES = 8  # lines of a merge's notes that its message shows without being asked


class TeamCommands:
    """Sets a talk's status and people, hands talks out, and merges them back."""

    def __init__(self, session: Session, operations: Operations) -> None:
        self._session, self._operations, self._window = session, operations, session.window

    def set_status(self) -> None:
        """Ask for the talk's status."""
        lines = [*((tr(status), "") for status in Status), (tr("Follow the talk's progress"), "")]
        if (line := Picker(self._window, tr("Status"), lines).pick()) is not None:
            self._record(Topic.STATUS, [*Status, ""][line])

    def assign(self) -> None:
        """Ask who corrects the talk."""
        current = self._session.talks[self._session.talk.version].assignee
        if (name := prompts.ask_text(self._window, tr("Assignee"), tr("Who corrects this talk?"), current)) is not None:
            self._record(Topic.ASSIGNEE, name)

    def name_interpreter(self) -> None:
        """Ask who interprets the talk."""
        question = tr("Who interprets this talk? The report sums up each interpreter's talks.")
        current = self._session.talks[self._session.talk.version].interpreter
        if (name := prompts.ask_text(self._window, tr("Interpreter"), question, current)) is not None:
            self._record(Topic.INTERPRETER, name)

    def hand_out(self) -> None:
        """Ask for talks and a file, and write them to it as a project of their own."""
        session, project = self._session, self._session.opened.path
        dialog = HandOutDialog(
            self._window, list(session.talks.values()), list(session.talks).index(session.talk.version)
        )
        if not dialog.ask():
            return
        name = dialog.assignee.text().strip()
        suggested = session.folder / file_name(f"{project.stem}-{name or 'part'}")
        if path := prompts.ask_output(
            self._window, tr("Hand out talks"), suggested, [("hubalign", ENDING)], replacing=False
        ):
            self._operations.run_task(
                task(teams.hand_out, project, dialog.chosen, path, name, session.annotator()),
                Changes(talk_list=True),
                then=lambda _: session.say(tr("Exported to {path}", path=path)),
            )

    def merge(self) -> None:
        """Ask for projects, and merge them into this one."""
        session = self._session

        def show(merged: MergeResult) -> None:
            lines = [
                tr("Talks added: {count}", count=len(merged.added)),
                tr("Talks brought up to date: {count}", count=len(merged.updated)),
                tr("Kept beside another version: {count}", count=len(merged.versions)),
                tr("Decisions that conflict: {count}", count=merged.conflicts),
            ]
            if merged.corrected:
                lines.append(tr("Took over corrections to a transcript: {talks}", talks=name_list(merged.corrected)))
            lines += merged.notes[:_NOTES]
            names, offer = (
                "\n".join([*merged.added, *merged.updated, *merged.versions, *merged.notes[_NOTES:]]),
                tr("Settle conflicts…"),
            )
            if prompts.tell(self._window, "\n".join(lines), names, offer if merged.conflicts else ""):
                self.settle_conflicts()

        if paths := prompts.ask_inputs(
            self._window, tr("Merge projects"), session.folder, f"hubalign (*{ENDING})", several=True
        ):
            self._operations.run_task(task(teams.merge, session.opened.path, paths), EVERYTHING, then=show)

    def settle_conflicts(self) -> None:
        """Ask, for each conflict in turn, which decision or wording holds."""
        session = self._session
        if not (conflicts := teams.conflicts(session.opened)):
            raise NothingToDo("No decisions conflict.")
        for number, conflict in enumerate(conflicts, 1):
            if (line := ConflictDialog(self._window, conflict, number, len(conflicts)).pick()) is None:
                break
            if not self._operations.run(partial(self._settle, conflict, conflict.choices[line])):
                break

    def _settle(self, conflict: Conflict, choice: Decision) -> Changes:
        teams.resolve(self._session.opened, conflict, choice, self._session.annotator())
        return EVERYTHING

    def _record(self, topic: Topic, value: object) -> None:
        session, talk = self._session, self._session.talk.version

        def store(value: object) -> Changes:
            teams.decide(session.opened, [talk], {topic: value}, session.annotator())
            return Changes(talk_list=True)

        self._operations.decide(tr(topic), store, teams.decided(session.opened, talk, topic), value, talk)
