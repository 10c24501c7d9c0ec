"""Commands on sound: playing rows, attaching recordings, and setting the clock offset."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hubalign.audio import playback
from hubalign.gui import prompts
from hubalign.gui.dialogs.sound import OffsetDialog, RecordingsDialog
from hubalign.gui.operations import Operations
from hubalign.gui.session import Changes, Session
from hubalign.gui.sound.player import Player
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.jobs import task
from hubalign.model import Recording, Side
from hubalign.model.lag import LagBaseline
from hubalign.services import recordings

_HEARD = 3  # rows that are played while the offset is set
_USUAL_LAG = 3  # seconds


class SoundCommands:
    """Plays rows, and sets a talk's recordings and clock offset."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        self._session, self._view, self.player = session, view, Player(session)
        self._operations = operations
        session.talk_changed.connect(self.player.stop)

    def play(self, *sides: Side) -> None:
        """Play these sides of the selected rows. Asking for what is playing stops it."""
        if self._found(sides):
            start, stretches = self._stretches(self._view.selection.rows, sides, self._view.rows.clock.zero)
            if self.player.playing == stretches:
                self.player.stop()
            else:
                self.player.play(start, stretches)

    def next_speed(self) -> None:
        """Go on to the next playing speed."""
        self.player.next_speed()
        self._session.say(tr("Speed: {share}", share=f"{self.player.speed:.0%}"))

    def loop(self) -> None:
        """Turn the loop on or off."""
        self.player.looping = not self.player.looping
        self._session.say(tr("The loop is on.") if self.player.looping else tr("The loop is off."))

    def attach(self) -> None:
        """Ask for the talk's recordings, check them, and attach them."""
        editor = self._session.editing()
        dialog = RecordingsDialog(self._session, editor.bitext)
        if not dialog.ask():
            return
        chosen, offset = dialog.chosen, editor.bitext.offset
        old = [editor.bitext.on(side).recording for side in Side], offset
        new = chosen, 0 if offset is None and dialog.shared.isChecked() else offset
        check = task(recordings.check, [recording for recording in chosen if recording])

        def attach(_: None) -> None:
            self._operations.decide(tr("Recordings"), self._store_recordings, old, new, editor.version)

        self._session.wait_for(self._session.job(check, done=attach))

    def set_offset(self) -> None:
        """Ask for the clock offset, which can be tried by ear."""
        editor, row = self._session.editing(), self._view.cursor_at.row
        clock = LagBaseline.of(editor.bitext)
        dialog = OffsetDialog(self._session.window, clock.zero - (0 if clock.absolute else _USUAL_LAG))

        def hear(offset: float) -> None:
            with self._session.guarded():
                if self._found(list(Side)):
                    rows = range(row, min(row + _HEARD, len(editor.links)))
                    self.player.play(*self._stretches(rows, list(Side), offset))

        dialog.tried.connect(hear)
        dialog.listen.setEnabled(all(editor.bitext.on(side).recording for side in Side))
        accepted = dialog.ask()
        self.player.stop()
        if accepted:
            self._operations.decide(
                tr("Clock offset"), self._store_offset, editor.bitext.offset, dialog.offset, editor.version
            )

    def _store_offset(self, offset: float | None) -> Changes:
        self._session.editing().set_offset(offset)
        return Changes(talk=True)

    def _store_recordings(self, value: tuple[list[Recording | None], float | None]) -> Changes:
        editor, (chosen, offset) = self._session.editing(), value
        recordings.attach(editor.project, editor.version, chosen)
        if offset != editor.bitext.offset:
            editor.set_offset(offset)
        return Changes(talk=True)

    def _relocate(self, old: Path, new: Path) -> Changes:
        recordings.relocate(self._session.opened, old, new)
        return Changes(talk=True)

    def _stretches(self, rows: range, sides: Sequence[Side], zero: float) -> tuple[float, list[playback.Stretch]]:
        editor = self._session.talk
        above, below = editor.links[rows[0]].above, editor.links[rows[-1]].below
        return playback.stretches(editor.bitext, [range(above[side], below[side]) for side in Side], sides, zero)

    def _found(self, sides: Sequence[Side]) -> bool:
        """A recording that has moved asks to be found."""
        session = self._session
        for side in sides:
            if (recording := session.talk.bitext.on(side).recording) and not (old := Path(recording.path)).is_file():
                text = tr("The recording is no longer at {path}.", path=old)
                if not prompts.tell(session.window, text, offer=tr("Find it…")):
                    return False
                if not (paths := prompts.ask_inputs(session.window, tr("Find {name}", name=old.name), session.folder)):
                    return False
                if not self._operations.run(partial(self._relocate, old, paths[0])):
                    return False
        return True
