"""The timeline: both sides on the speaker's clock, with bands that join the two sides of each row."""

from math import ceil, floor
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from hubalign.audio import playback
from hubalign.gui.look import theme
from hubalign.gui.panels.tracks import TILE, TimelineTrack
from hubalign.gui.session import Session
from hubalign.gui.table.model import doubtful, side_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import message, tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import Change, Link, Side, times
from hubalign.model.edits import row_edits
from hubalign.services import recordings

_SCALES = 2, 400  # pixels a second
_TICKS = 1, 2, 5, 10, 15, 30, 60, 120  # seconds
_CENTRED = int(Qt.AlignmentFlag.AlignCenter)
_MOST = 300  # rows that are drawn, which bounds the work where the times are nonsense


class Timeline(QWidget):
    """Draws the rows and the waveforms along time, and follows the table."""

    def __init__(self, session: Session, view: RowsView) -> None:
        super().__init__(accessibleName=tr("Timeline"), minimumHeight=80)
        self._session, self._view, self.worker = session, view, Worker(self, background=True)
        self.tracks = TimelineTrack(), TimelineTrack()
        self.left, self.scale = 0.0, 16.0
        self._playhead: float | None = None
        self._grabbed: tuple[float, float] | None = None
        self._panned = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.talk_changed.connect(self._show_talk)
        session.edited.connect(self._edited)
        view.moved.connect(self._follow)
        view.scrolled.connect(lambda row: self._follow(row, centre=True))

    def sizeHint(self) -> QSize:
        """The usual size."""
        return QSize(400, 116)

    def x_of(self, time: float) -> float:
        """The pixel at which a time on the speaker's clock stands."""
        return min(max((time - self.left) * self.scale, -1e4), 1e4)

    def zoom(self, factor: float, x: float | None = None) -> None:
        """Change the scale by a factor, around a pixel or else around the cursor's row."""
        if x is None:
            span = self._span(self._view.cursor_at.row)
            x = min(max(self.x_of(sum(span) / 2), 0), self.width()) if span else self.width() / 2
        fixed = self.left + x / self.scale
        self.scale = min(max(self.scale * factor, _SCALES[0]), _SCALES[1])
        self.left = fixed - x / self.scale
        self.update()

    def show_playhead(self, time: float | None) -> None:
        """Mark the time that is playing, or with None, take the mark away."""
        if time is not None and not 0 <= self.x_of(time) < self.width():
            self.left = time - 20 / self.scale
            self.update()
        for each in (self._playhead, time):
            if each is not None:
                self.update(int(self.x_of(each)) - 1, 0, 4, self.height())
        self._playhead = time

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a click or a pan."""
        self._grabbed, self._panned = (event.position().x(), self.left), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Pan, once the mouse has gone far enough."""
        if self._grabbed:
            shift = event.position().x() - self._grabbed[0]
            self._panned |= abs(shift) >= QApplication.startDragDistance()
            if self._panned:
                self._pan(self._grabbed[1] - shift / self.scale)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Put the cursor on the sentence that was clicked."""
        self._grabbed, side = None, Side(event.position().y() > self._lane(Side.SOURCE).bottom() + self._gap / 2)
        if not self._panned and self.tracks[side].timed:
            left, time = self.left, self.left + event.position().x() / self.scale
            self._view.go_to_sentence(side, self.tracks[side].at(time + self._shift(side)))
            self.left = left

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Pan or, with Ctrl, zoom."""
        turns = (event.angleDelta().y() or event.angleDelta().x()) / 120
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.25**turns, event.position().x())
        else:
            self._pan(self.left - 60 * turns / self.scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the cursor's row in view."""
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the ruler, the rows, the sound and the playhead."""
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            painter.setFont(theme.scaled(self.font(), 0.8))
            painter.setPen(theme.dim(self.palette(), 0.65))
            if not any(track.timed for track in self.tracks):
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("This talk has no times."))
                return
            self._ruler(painter)
            self._rows(painter)
            for side in Side:
                self._sound(painter, side)
            if self._playhead is not None:
                painter.fillRect(int(self.x_of(self._playhead)), 0, 2, self.height(), self.palette().text())

    @property
    def _gap(self) -> int:
        return self.height() // 5

    def _lane(self, side: Side) -> QRect:
        top = self.fontMetrics().height()
        height = (self.height() - top - self._gap - 2) // 2
        return QRect(0, top + side * (height + self._gap), self.width(), height)

    def _time(self, side: Side, held: range) -> tuple[float, float] | None:
        return playback.span(self._view.rows.bitext, side, held, self._view.rows.clock.zero)

    def _span(self, row: int) -> tuple[float, float] | None:
        links = self._view.rows.links
        own = [time for side in Side for time in self._time(side, links[row].on(side)) or ()] if links else []
        return (min(own), max(own)) if own else None

    def _follow(self, row: int | None = None, centre: bool = False) -> None:
        if span := self._span(self._view.cursor_at.row if row is None else row):
            room = self.width() / self.scale
            if centre or span[0] < self.left or span[1] > self.left + room:
                self.left = span[0] - max(room - (span[1] - span[0]), 0) * (0.5 if centre else 0.25)
                self.left = max(self.left, min(span[0], 0) - 1)
        self.update()

    def _pan(self, left: float) -> None:
        self.left = left
        if timed := [side for side in Side if self.tracks[side].timed]:
            middle = left + self.width() / self.scale / 2 + self._shift(timed[0])
            self._view.centre(row_edits.row_of(self._view.rows.links, timed[0], self.tracks[timed[0]].at(middle)))
        self.update()

    def _show_talk(self) -> None:
        bitext, old = self._view.rows.bitext, {track.recording: track.peaks for track in self.tracks}
        self.worker.cancel()
        self.tracks = (
            TimelineTrack(bitext.source.sentences, bitext.source.recording),
            TimelineTrack(bitext.target.sentences, bitext.target.recording),
        )
        for track in self.tracks:
            track.peaks = old.get(track.recording, b"")
            if track.recording and not Path(track.recording.path).is_file():
                track.state = tr("The recording has moved. Play a row to find it.")
            elif track.recording and not track.peaks:
                self._load(track)
        self._follow()

    def _load(self, track: TimelineTrack) -> None:
        def show(state: str, peaks: bytes = b"") -> None:
            track.state, track.peaks = state, peaks
            self.update()
            if not self.worker.busy:
                self.worker.cancel()  # which frees its memory

        assert track.recording is not None
        job = Job(
            task(recordings.waveform, track.recording),
            lambda peaks: show("", peaks),
            lambda error: show(message(error)),
        )
        self.worker.start(job._replace(progressed=lambda doing, share: show(f"{tr(doing)} {share:.0%}")))

    def _edited(self, change: Change) -> None:
        for splice in change.splices:
            self.tracks[splice.side].splice(splice)

    def _ruler(self, painter: QPainter) -> None:
        step = next((each for each in _TICKS if each * self.scale >= 70), _TICKS[-1])
        for tick in range(max(floor(self.left / step), 0), ceil((self.left + self.width() / self.scale) / step)):
            x = int(self.x_of(tick * step))
            painter.drawLine(x, 4, x, self.fontMetrics().height())
            painter.drawText(x + 3, self.fontMetrics().ascent(), times.to_text(tick * step))

    def _shift(self, side: Side) -> float:
        """What turns a time on the speaker's clock into one on this side's."""
        return self._view.rows.clock.zero if side else 0

    def _rows_in_view(self) -> set[int]:
        links, rows = self._view.rows.links, set[int]()
        for side in Side:
            start = self.left + self._shift(side)
            if held := self.tracks[side].between(start, start + self.width() / self.scale):
                first, last = row_edits.row_of(links, side, held[0]), row_edits.row_of(links, side, held[-1])
                rows.update(range(first, min(last + 1, first + _MOST)))
        return rows

    def _sentence_pixels(self, link: Link, side: Side) -> list[tuple[int, int]]:
        """The left and right ends of each timed sentence."""
        spans = filter(None, (self._time(side, range(index, index + 1)) for index in link.on(side)))
        return [(int(self.x_of(start)), int(self.x_of(end))) for start, end in spans]

    def _rows(self, painter: QPainter) -> None:
        palette, lanes = self.palette(), [self._lane(side) for side in Side]
        top, bottom = lanes[Side.SOURCE].bottom() + 1, lanes[Side.TARGET].top()

        def colours(colour: QColor, share: float) -> tuple[QColor, QColor]:
            """For a row's sentences, and for the band between them."""
            return theme.tint(palette, colour, share), theme.tint(palette, colour, 0.6 * share)

        selected, plain = colours(theme.ACCENT, 0.45), colours(theme.dim(palette), 0.22)
        by_mark = {" ✓": colours(theme.CONFIRMED, 0.22), " ?": colours(theme.DOUBTFUL, 0.22), "": plain}
        for row in self._rows_in_view():
            link = self._view.rows.links[row]
            mark = " ✓" if link.confirmed else " ?" if doubtful(link) else ""
            fill, band = selected if row in self._view.selection.rows else by_mark[mark]
            edges = []
            for side, lane in zip(Side, lanes, strict=True):
                if sentences := self._sentence_pixels(link, side):
                    edges.append((sentences[0][0], sentences[-1][1]))
                for left, right in sentences:
                    painter.fillRect(left, lane.top(), max(right - left - 1, 1), lane.height(), fill)
            if not edges:
                continue
            (top_left, top_right), (bottom_left, bottom_right) = edges[0], edges[-1]
            if len(edges) == 2:
                corners = (top_left, top), (top_right, top), (bottom_right, bottom), (bottom_left, bottom)
                painter.setBrush(band)
                painter.setPen(fill)
                painter.drawPolygon([QPoint(*corner) for corner in corners])
            if top_right - top_left > 30:
                middle = (top_left + top_right + bottom_left + bottom_right) // 4
                painter.setPen(palette.text().color())
                painter.drawText(middle - 40, top, 80, bottom - top, _CENTRED, f"{row + 1}{mark}")

    def _sound(self, painter: QPainter, side: Side) -> None:
        track, lane, clock = self.tracks[side], self._lane(side), self._view.rows.clock
        start, colour = (self.left + self._shift(side)) * self.scale, theme.dim(self.palette(), 0.6)
        for number in range(floor(start / TILE), ceil((start + self.width()) / TILE)) if track.peaks else ():
            tile = track.tile(number, self.scale, lane.height(), colour, self.devicePixelRatioF())
            painter.drawPixmap(number * TILE - round(start), lane.top(), tile)
        shifted = tr("shifted by the median lag") if side and not clock.absolute else ""
        text = " · ".join(filter(None, (side_name(side), shifted, track.state)))
        size = painter.fontMetrics().size(0, text)
        label = QRect(0, lane.bottom() + 1 - size.height() if side else lane.top(), size.width() + 8, size.height())
        painter.fillRect(label, self.palette().window())
        painter.setPen(self.palette().text().color())
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)
