"""Commands on sound: playing rows, attaching recordings, and setting the clock offset."""

from collections.abc import Sequence
from pathlib import Path

from hubalign.audio import playback
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.sound import OffsetDialog, RecordingsDialog
from hubalign.gui.player import Player
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.jobs import task
from hubalign.model import Side
from hubalign.model.lag import LagBaseline
from hubalign.services import recordings

_HEARD = 3  # rows that are played while the offset is set
_USUAL_LAG = 3  # seconds


class Listening:
    def __init__(self, desk: Desk, view: RowsView) -> None:
        self._desk, self._view, self.player = desk, view, Player(desk)
        desk.talk_changed.connect(self.player.stop)

    def play(self, *sides: Side) -> None:
        """The selected rows. Asking for what is playing stops it."""
        if self._found(sides):
            wanted = self._stretches(self._view.selection.rows, sides, self._view.rows.clock.zero)
            self.player.stop() if self.player.playing == wanted[1] else self.player.play(*wanted)

    def slow_down(self) -> None:
        self.player.next_speed()
        self._desk.say(tr("Speed: {share}", share=f"{self.player.speed:.0%}"))

    def loop(self) -> None:
        self.player.looping = not self.player.looping
        self._desk.say(tr("The loop is on.") if self.player.looping else tr("The loop is off."))

    def attach(self) -> None:
        editor = self._desk.editing()
        dialog = RecordingsDialog(self._desk.window, editor.bitext, self._desk.folder)
        if not dialog.ask():
            return
        chosen = dialog.chosen

        def attach(_: None) -> None:
            recordings.attach(editor.project, editor.talk, chosen)
            if shared and editor.bitext.offset is None:
                editor.set_offset(0)
            self._desk.open_talk(editor.talk)

        shared = dialog.shared.isChecked()
        self._desk.wait_for(self._desk.job(task(recordings.check, [each for each in chosen if each]), done=attach))

    def set_offset(self) -> None:
        editor, row = self._desk.editing(), self._view.place.row
        clock = LagBaseline.of(editor.bitext)
        dialog = OffsetDialog(self._desk.window, clock.zero - (0 if clock.absolute else _USUAL_LAG))

        def hear(offset: float) -> None:
            with self._desk.guarded():
                if self._found(list(Side)):
                    rows = range(row, min(row + _HEARD, len(editor.links)))
                    self.player.play(*self._stretches(rows, list(Side), offset))

        dialog.tried.connect(hear)
        dialog.listen.setEnabled(all(editor.bitext.on(side).recording for side in Side))
        accepted = dialog.ask()
        self.player.stop()
        if accepted:
            editor.set_offset(dialog.offset)
            self._desk.open_talk(editor.talk)

    def _stretches(self, rows: range, sides: Sequence[Side], zero: float) -> tuple[float, list[playback.Stretch]]:
        editor = self._desk.talk
        above, below = editor.links[rows[0]].above, editor.links[rows[-1]].below
        return playback.stretches(editor.bitext, [range(above[side], below[side]) for side in Side], sides, zero)

    def _found(self, sides: Sequence[Side]) -> bool:
        """A recording that has moved asks to be found."""
        desk = self._desk
        for side in sides:
            if (recording := desk.talk.bitext.on(side).recording) and not (old := Path(recording.path)).is_file():
                text = tr("The recording is no longer at {path}.", path=old)
                if not common.tell(desk.window, text, offer=tr("Find it…")):
                    return False
                if not (paths := common.ask_inputs(desk.window, tr("Find {name}", name=old.name), desk.folder)):
                    return False
                recordings.relocate(desk.opened, old, paths[0])
                desk.open_talk(desk.talk.talk)
        return True
