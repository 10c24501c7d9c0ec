"""Commands on a talk as a whole: its name, its sides, its transcripts, and whether it is listed."""

from collections.abc import Iterator

from hubalign.gui import prompts
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.dialogs.replace_transcript import ReplaceTranscriptDialog
from hubalign.gui.operations import Operations
from hubalign.gui.session import Changes, Session
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import name_list
from hubalign.jobs import task
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import talk_changes, talks
from hubalign.services.talk_changes import Replaced, ReplaceResult


class TalkCommands:
    """Renames, removes and restores talks, swaps their sides, and replaces their transcripts. Undo takes each back."""

    def __init__(self, session: Session, operations: Operations) -> None:
        self._session, self._operations, self._window = session, operations, session.window

    def rename(self) -> None:
        """Ask for the talk's new name."""
        session, talk = self._session, self._session.talks[self._session.talk.version]

        def store(name: str) -> Changes:
            talk_changes.rename(session.opened, talk.id, name)
            return Changes(talk_list=True)

        name = prompts.ask_text(self._window, tr("Rename the talk"), tr("Talk name:"), talk.name)
        if name is not None and name != talk.name:
            self._operations.decide(tr("Rename the talk"), store, talk.name, name, talk.id)

    def swap_sides(self) -> None:
        """Make the interpreter's transcript the speaker's, and the reverse."""
        session, talk = self._session, self._session.talks[self._session.talk.version]

        def store(swapped: bool) -> Changes:
            if talks.by_id(session.opened, talk.id).swapped != swapped:
                talk_changes.swap_sides(session.opened, talk.id, session.annotator())
            return Changes(talk=True, talk_list=True)

        if self._operations.decide(tr("Swap speaker and interpreter"), store, talk.swapped, not talk.swapped, talk.id):
            session.say(tr("Speaker and interpreter have changed places, and so have omissions and additions."))

    def remove(self) -> None:
        """Take the talk out of the project's lists, counts and exports."""
        before = dict(self._session.talks)
        if self._set_removed(self._session.talk.version, True, tr("Remove the talk")):
            gone = [talk.name for talk in before.values() if talk.id not in self._session.talks]
            self._session.say(tr("Removed: {talks}. Undo brings it back.", talks=name_list(gone)))

    def restore(self) -> None:
        """Ask for a removed talk, and bring it back."""
        if not (removed := talks.listed(self._session.opened, removed=True)):
            raise NothingToDo("No talk has been removed.")
        lines = [
            (talk.name, tr("{count} of {rows} rows confirmed", count=talk.confirmed, rows=talk.rows))
            for talk in removed
        ]
        if (line := Picker(self._window, tr("Restore a removed talk"), lines).pick()) is not None:
            self._set_removed(removed[line].id, False, tr("Restore a removed talk"))

    def replace_transcript(self) -> None:
        """Ask for corrected files, put them in the transcripts' place, and say what did not carry over."""
        session, talk = self._session, self._session.talks[self._session.talk.version]
        self._operations.require_all_rows()
        dialog = ReplaceTranscriptDialog(self._window, talk.name, session.folder)
        if dialog.ask():
            replacing = task(
                talk_changes.replace_transcripts, session.opened.path, talk.id, dialog.files, session.annotator()
            )
            self._operations.run_task(replacing, Changes(talk=True, talk_list=True), then=self._show_replaced)

    def _set_removed(self, version: str, removed: bool, name: str) -> bool:
        def store(removed: bool) -> Changes:
            (talk_changes.remove if removed else talk_changes.restore)(self._session.opened, version)
            return Changes(talk=True, talk_list=True, go_to=None if removed else version)

        return self._operations.decide(name, store, not removed, removed)

    def _show_replaced(self, result: ReplaceResult) -> None:
        warnings = [message(warning) for warning in result.warnings]
        if not result.versions:
            prompts.tell_lines(self._window, tr("The talk has these transcripts already."), warnings)
            return
        losses = [line for version in result.versions for line in _losses(version)]
        counts = [
            tr(
                "{talk}: sentences reworded: {reworded}; retimed: {retimed}",
                talk=version.name,
                reworded=version.reworded,
                retimed=version.retimed,
            )
            for version in result.versions
        ]
        if losses:
            title = tr("The transcript was replaced, but not all work carried over. One undo takes back each side.")
        else:
            title = tr("The transcript was replaced, and all work carried over.")
        prompts.tell_lines(self._window, title, [*losses, *warnings, *counts], warning=bool(losses or warnings))


def _losses(version: Replaced) -> Iterator[str]:
    talk = version.name
    if version.unconfirmed:
        rows = ", ".join(map(str, version.unconfirmed))
        yield tr(
            "{talk}: the rows with these numbers changed, and must be confirmed again: {rows}", talk=talk, rows=rows
        )
    for what, words in version.lost:
        yield tr("{talk}: {what} is lost, since its words are gone: {words}", talk=talk, what=what, words=words)
    for text in version.overwritten:
        yield tr("{talk}: the file's wording took the place of this correction: {text}", talk=talk, text=text)
