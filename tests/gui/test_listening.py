import sys
from dataclasses import replace

import av
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hubalign.audio.playback import RATE
from hubalign.gui.dialogs.sound import OffsetDialog, RecordingsDialog
from hubalign.gui.sound import player
from hubalign.model import Recording, Side
from hubalign.storage import activity
from scripts import speech
from tests import sounds
from tests.builders import numbered, project_with
from tests.gui.driver import click, enter, fill

TALK = numbered([(1, 1)] * 3)  # the speaker's second sentence runs from 4 s to 7 s, and the interpreter's from 6 s
MARGIN = 0.15


@pytest.fixture(scope="module")
def tracks():
    return [speech.track(TALK.on(side).sentences, 14) for side in Side]


@pytest.fixture
def played(monkeypatch):
    """What reaches the device, which a test machine lacks."""
    outputs = []

    class Device:
        seconds, finished = 2.0, False

        def __init__(self, _parent, samples):
            self.ears = sounds.ears(samples)
            outputs.append(self)

        def stop(self):
            self.finished = True

    monkeypatch.setattr(player, "Output", Device)
    return outputs


@pytest.fixture
def user(start, tmp_path, tracks):
    path = str(speech.write(tmp_path / "booth.wav", *tracks))
    source, target = (replace(TALK.on(side), recording=Recording(path, int(side))) for side in Side)
    return start(project_with(tmp_path / "p.hubalign", talk=replace(TALK, source=source, target=target, offset=0)))


def hear(user, played, *keys):
    count = len(played)
    user.press(*keys)
    user.until(lambda: len(played) > count)
    return played[-1].ears


def fits(ear, track, start):
    return sounds.likeness(ear, track[round((start - MARGIN) * RATE) :]) > 0.999


def test_one_key_plays_either_side_or_one_in_each_ear(user, played, tracks):
    assert all(fits(ear, tracks[0], 4) for ear in hear(user, played, "Down", "Z"))
    assert all(fits(ear, tracks[1], 6) for ear in hear(user, played, "X"))
    left, right = hear(user, played, "Space")
    assert fits(left, tracks[0], 4) and fits(right, tracks[1], 4) and len(left) == round((5 + 2 * MARGIN) * RATE)
    assert len(hear(user, played, ",")[0]) == pytest.approx(len(left) / 0.75, rel=0.03)
    user.press(".")
    played[-1].finished = True
    user.until(lambda: len(played) == 5)
    user.press("Space")
    assert played[-1].finished and not user.workspace.sound_commands.player.playing
    user.session.store_activity()
    stored = activity.stretches(user.session.project)
    assert sum(each.seconds for each in stored if each.kind == activity.ActivityKind.LISTENING) == 10


def test_the_offset_is_set_by_ear(user, played, tracks):
    def answer(dialog):
        QTest.keyClick(dialog.box, Qt.Key.Key_PageUp)
        user.until(lambda: played)
        assert fits(played[-1].ears[0], tracks[0], 4) and fits(played[-1].ears[1], tracks[1], 5)
        click(dialog.ok)

    user.press("Down")
    with user.answering(OffsetDialog, answer):
        user.command("offset")
    assert user.view.rows.lag(user.view.link) == "+1.0 s"


def test_a_stereo_file_is_attached_and_makes_lags_absolute(rows, tmp_path, tracks):
    user, path = rows((1, 1), (1, 1)), speech.write(tmp_path / "booth.flac", *tracks)
    user.press("Space")
    assert "no recording" in user.message and user.view.rows.lag(user.view.link) == "+0.0 s"

    def answer(dialog):
        with user.choosing(path):
            click(dialog.stereo)
        click(dialog.ok)

    with user.answering(RecordingsDialog, answer):
        user.command("recordings")
    user.until(lambda: all(track.peaks for track in user.workspace.timeline.tracks))
    assert user.view.rows.lag(user.view.link) == "+2.0 s"
    with (
        user.warned() as texts,
        user.answering(RecordingsDialog, lambda d: enter(d.paths[0], user.session.project.path)),
    ):
        user.command("recordings")
    assert "p.hubalign" in texts[0] and user.session.editor.bitext.source.recording.path == str(path)


def test_a_moved_recording_asks_to_be_found(user, played, tmp_path, tracks):
    user.until(lambda: not user.workspace.timeline.worker.busy)
    (tmp_path / "sound").mkdir()
    moved = (tmp_path / "booth.wav").rename(tmp_path / "sound" / "new.wav")
    with user.choosing(moved), user.warned(take_offer=True) as texts:
        user.press("Down", "Z")
    user.until(lambda: played)
    assert "booth.wav" in texts[0] and fits(played[0].ears[0], tracks[0], 4)
    assert user.session.editor.bitext.target.recording.path == str(moved)


def test_without_the_sound_library_all_else_works(user, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    user.press("Space")
    user.until(lambda: "cannot be played" in user.message)
    user.press("Return")
    assert user.links[0].confirmed


def test_the_timeline_and_the_table_follow_each_other(rows):
    user = rows(*[(1, 1)] * 200)
    timeline, scale = user.workspace.timeline, user.workspace.timeline.scale
    user.press("End", "+")
    assert 0 <= timeline.x_of(4 * 199) < timeline.width() and timeline.scale > scale
    QTest.mouseClick(
        timeline, Qt.MouseButton.LeftButton, pos=QPoint(int(timeline.x_of(4 * 198 + 2)), timeline.height() - 5)
    )
    assert (user.cursor.row, user.cursor.side) == (198, Side.TARGET)
    turn = QWheelEvent(
        QPointF(), QPointF(), QPoint(), QPoint(0, 12000), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    )
    QApplication.sendEvent(timeline, turn)
    middle = (timeline.left + timeline.width() / timeline.scale / 2) // 4
    assert user.view.rowAt(0) <= middle <= user.view.rowAt(user.view.viewport().height() - 1) < 170
    user.view.verticalScrollBar().setValue(0)
    assert timeline.left < 20


def test_floor_and_booth_are_chosen_among_a_files_tracks(rows, tmp_path):
    user, path = rows((1, 1)), tmp_path / "meeting.mkv"
    with av.open(path, "w") as container:
        for title in ("Floor", "Booth"):
            container.add_stream("aac", RATE, layout="mono").metadata["title"] = title
        for stream in container.streams.audio:
            frame = av.AudioFrame.from_ndarray(sounds.tone(440, 1)[None], "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            container.mux(stream.encode(frame) + stream.encode(None))

    def choose(dialog):
        for field in dialog.paths:
            fill(field, path)
        user.until(dialog.tracks[1].isVisible)
        QTest.keyClick(dialog.tracks[1], Qt.Key.Key_Down)
        assert dialog.tracks[1].currentText() == "Track 2 · Booth"
        click(dialog.ok)

    with user.answering(RecordingsDialog, choose):
        user.command("recordings")
    user.settle()
    with user.answering(RecordingsDialog, lambda dialog: click(dialog.ok)):
        user.command("recordings")
    user.settle()
    assert [user.session.editor.bitext.on(side).recording.track for side in Side] == [0, 1]
