"""A talk's rows, or those that a filter lets through, as Qt's table sees them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from hubalign.gui.translation import language_name, tr
from hubalign.gui.widgets import ROOT, Index
from hubalign.model import AlignedBitext, Bitext, Change, Link, RowState, Sentence, Side, Transcript, times
from hubalign.model.edits import row_edits
from hubalign.model.lag import LagBaseline

DOUBTFUL = 0.7  # confidence below which a row is marked
NOTHING = Bitext(Transcript("und", ()), Transcript("und", ())).with_links(())
ESTIMATED = "≈"  # before a time that was interpolated, or a lag that rests on one
STATUS, LAG = 0, 3  # columns, with the sides between them


def doubtful(link: Link) -> bool:
    """Whether a row is unconfirmed, and the aligner is unsure of it."""
    return not link.confirmed and link.confidence is not None and link.confidence < DOUBTFUL


def side_name(side: Side) -> str:
    """What the window calls a side."""
    return tr("Interpreter") if side else tr("Speaker")


def start_text(sentence: Sentence) -> str:
    """A sentence's start as it is shown, marked if it is an estimate. It is empty if there is none."""
    if sentence.start is None:
        return ""
    return f"{ESTIMATED if sentence.start_estimated else ''}{times.to_text(sentence.start)}"


def touched_rows(links: Sequence[Link], change: Change) -> set[int]:
    """The rows of `links` whose sentences, state or confidence a change would alter.

    A change also spans the rows that it only passes over, and those are left out.
    """
    touched = {
        row_edits.row_of(links, splice.side, sentence)
        for splice in change.splices
        for sentence in range(splice.at, splice.at + len(splice.before))
    }
    resizing = [splice for splice in change.splices if len(splice.after) != len(splice.before)]
    after = set(change.after)
    for row, link in enumerate(change.before, change.row):
        shift = [0, 0]
        for splice in resizing:
            if splice.at + len(splice.before) <= link.on(splice.side).start:
                shift[splice.side] += len(splice.after) - len(splice.before)
        if link.shifted(*shift) not in after:
            touched.add(row)
    return touched


class RowsModel(QAbstractTableModel):
    """The rows that the table shows.

    It reads the editor's own rows. A row's place in the table is its slot, which differs only under a filter.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.bitext = NOTHING
        self.links: Sequence[Link] = ()
        self.clock = LagBaseline(0, False)
        self.shown: list[int] | range = range(0)
        """The row in each slot."""

    def show(self, bitext: AlignedBitext) -> None:
        """Show all rows of a talk."""
        self.bitext, self.links, self.clock = bitext, bitext.links, LagBaseline.of(bitext)
        self._reset(range(len(self.links)))

    def filter(self, passes: Callable[[Link], bool] | None) -> None:
        """Show only the rows that pass or, with None, all of them."""
        self._reset([row for row, link in enumerate(self.links) if passes(link)] if passes else range(len(self.links)))

    def slot(self, row: int) -> int:
        """The slot of a row or, if it is hidden, of the next that shows."""
        return bisect_left(self.shown, row)

    def shows(self, row: int) -> bool:
        """Whether the row is in the table, and not hidden by the filter."""
        return row in self.shown[self.slot(row) : self.slot(row) + 1]

    @property
    def hides_rows(self) -> bool:
        """Whether the filter keeps any row out of view."""
        return len(self.shown) < len(self.links)

    def reveal(self, rows: Iterable[int]) -> None:
        """Show these rows although the filter hides them."""
        hidden = [row for row in rows if not self.shows(row)]
        if len(hidden) > 1:
            self._reset(sorted([*self.shown, *hidden]))
        elif hidden and isinstance(self.shown, list):
            slot = self.slot(hidden[0])
            self.beginInsertRows(ROOT, slot, slot)
            self.shown.insert(slot, hidden[0])
            self.endInsertRows()

    def apply(self, change: Change) -> None:
        """Follow an edit that the rows have had.

        Under a filter, rows that an edit regroups stay in view, so that none vanishes under the hand.
        """
        old, new, shown = change.row + len(change.before), change.row + len(change.after), self.shown
        first, stop = self.slot(change.row), self.slot(old)
        if isinstance(shown, range):
            shown = range(len(self.links))
        elif first < stop and [link.shape for link in change.before] != [link.shape for link in change.after]:
            shown = [*shown[:first], *range(change.row, new), *(row + new - old for row in shown[stop:])]
        elif new != old:
            shown = [*shown[:first], *(row + new - old for row in shown[stop:])]
        growth = len(shown) - len(self.shown)
        if growth > 0:
            self.beginInsertRows(ROOT, stop, stop + growth - 1)
            self.shown = shown
            self.endInsertRows()
        elif growth < 0:
            self.beginRemoveRows(ROOT, stop + growth, stop - 1)
            self.shown = shown
            self.endRemoveRows()
        self.shown = shown

    def rowCount(self, parent: Index = ROOT) -> int:
        """The number of slots."""
        return len(self.shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        """The status, the two sides and the lag."""
        return 4

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """A cell as text. The view paints from the links, so this serves screen readers and tool tips."""
        if role not in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        link = self.links[self.shown[index.row()]]
        if index.column() == STATUS:
            if link.state is RowState.ACCEPTED:
                return tr("Accepted by a rule. Nobody has read this row, so it is not confirmed.")
            if link.confirmed or link.confidence is None:
                return tr("Confirmed") if link.confirmed else tr("Not confirmed")
            return tr("The aligner is {share} sure of this row", share=f"{link.confidence:.0%}")
        if index.column() == LAG:
            remark = tr("≈ marks an estimate: the transcript has no time there.") if self._estimated(link) else ""
            return f"{self.lag(link)}\n{self._lag_rule()}\n{remark}".strip()
        sentences = self.bitext.sentences(link, Side(index.column() - 1))
        return None if role == Qt.ItemDataRole.ToolTipRole else "\n".join(sentence.text for sentence in sentences)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """A column's title or tool tip."""
        if role == Qt.ItemDataRole.ToolTipRole and section == LAG:
            return self._lag_rule()
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        if section in (STATUS, LAG):
            return tr("Row") if section == STATUS else tr("Lag") if self.clock.absolute else tr("Rel. lag")
        side = Side(section - 1)
        return f"{side_name(side)} · {language_name(self.bitext.on(side).language)}"

    def lag(self, link: Link) -> str:
        """A row's lag as it is shown, marked if it rests on an estimated time."""
        lag = self.clock.lags(self.bitext, link)[0]
        if lag is None:
            return ""
        return f"{ESTIMATED if self._estimated(link) else ''}{lag:+z.1f} s"

    def _estimated(self, link: Link) -> bool:
        firsts = (self.bitext.on(side).sentences[link.on(side).start] for side in Side)
        return link.two_sided and any(sentence.start_estimated for sentence in firsts)

    def _lag_rule(self) -> str:
        if self.clock.absolute:
            return tr("Seconds from the speaker's start to the interpreter's.")
        return tr("The clock offset is not known, so each lag is given from the talk's median.")

    def _reset(self, shown: list[int] | range) -> None:
        self.beginResetModel()
        self.shown = shown
        self.endResetModel()
