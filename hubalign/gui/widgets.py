"""Small widgets that several panels and dialogs use. Users' text always stays text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QImage, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QTextBrowser,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from hubalign.gui.look import theme
from hubalign.gui.translation import tr

Index = QModelIndex | QPersistentModelIndex
Widget = TypeVar("Widget", bound=QWidget)
ROOT = QModelIndex()


def named(widget: Widget, name: str) -> Widget:
    """Give a widget its name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def plain_label(text: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)


def name_list(names: Sequence[str], most: int = 5) -> str:
    """The first few of some names, in one line."""
    more = f" {tr('and {count} more', count=len(names) - most)}" if len(names) > most else ""
    return tr(", ").join(names[:most]) + more


def tool_tip(text: str) -> str:
    """A text as a tool tip, which would otherwise take whatever looks like markup for markup."""
    return f'<p style="white-space:pre-wrap">{escape(text)}</p>'


def marked(text: str, spans: Iterable[tuple[int, int]], palette: QPalette) -> str:
    """A text as HTML, with these stretches highlighted."""
    colour, parts, at = theme.tint(palette, theme.DOUBTFUL, 0.3).name(), [], 0
    for start, stop in spans:
        parts.append(f'{escape(text[at:start])}<b style="background:{colour}">{escape(text[start:stop])}</b>')
        at = stop
    return "".join(parts) + escape(text[at:])


def faint(html: str, palette: QPalette) -> str:
    """HTML in a faded colour."""
    return f'<span style="color:{theme.dim(palette, 0.66).name()}">{html}</span>'


def button(text: str, pressed: Callable[[], object]) -> QPushButton:
    """A button that Enter does not press."""
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: pressed())
    return made


def button_for(action: QAction) -> QPushButton:
    """A button that shows an action's short text and key, and leaves the keyboard with the table."""
    made = button(action.iconText(), action.trigger)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setMinimumWidth(40)
    action.changed.connect(lambda: made.setText(action.iconText()))
    return made


def combo_box(name: str, items: Iterable[tuple[str, object]]) -> QComboBox:
    """A box of choices, each a text and a value."""
    box = named(QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), name)
    for text, value in items:
        box.addItem(text, value)
    return box


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """A layout from left to right. None stands for a gap that stretches."""
    return _filled(QHBoxLayout(), parts)


def column(*parts: QWidget | QLayout | None, on: QWidget | None = None, margin: int | None = 0) -> QBoxLayout:
    """A layout from top to bottom, perhaps set `on` a widget. A margin of None is the style's own."""
    layout = QVBoxLayout(on) if on else QVBoxLayout()
    if margin is not None:
        layout.setContentsMargins(margin, margin, margin, margin)
        layout.setSpacing(4)
    return _filled(layout, parts)


def _filled(layout: QBoxLayout, parts: Sequence[QWidget | QLayout | None]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class PathField(QLineEdit):
    """A field for a path. `with_button` has it beside a button that browses."""

    def __init__(self, name: str, hint: str, choose: Callable[[], str]) -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(name)
        self._choose = choose
        self.with_button = row(self, button(tr("Choose…"), self._browse))

    @property
    def path(self) -> Path | None:
        """The absolute path, or None if the field is empty. Windows puts quotation marks around a copied path."""
        text = self.text().strip().strip('"')
        return (Path.home() / text[2:] if text.startswith("~/") else Path(text)).absolute() if text else None

    def _browse(self) -> None:
        if path := self._choose():
            self.setText(path)
            self.setModified(True)


class HtmlView(QTextBrowser):
    """Rich text that loads nothing but the images that it is given. Its links are numbers."""

    followed = Signal(int)
    """Emitted with the number of a link that was clicked."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.images: dict[str, bytes] = {}
        self._html = ""
        self.document().setDefaultStyleSheet(f"a {{ color: {theme.ACCENT.name()}; text-decoration: none }}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(40)
        self.anchorClicked.connect(lambda url: self.followed.emit(int(url.path())) if url.path().isdecimal() else None)

    def show_html(self, html: str) -> None:
        """Show a page, unless it is shown already."""
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def show_hint(self, text: str) -> None:
        """Show plain text, faded."""
        self.show_html(faint(escape(text), self.palette()))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """One of the given images, and never a file or an address."""
        return QImage.fromData(self.images.get(QUrl(name).toString(), b""))


class _TextListModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, header: Sequence[str]) -> None:
        super().__init__(parent)
        self.header, self.count = header, 0
        self.cells: Callable[[int], Sequence[str]] = lambda _: ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (_DISPLAY, _TOOL_TIP):
            cells = self.cells(index.row())
            return cells[index.column()] if role == _DISPLAY else tool_tip("\n".join(filter(None, cells)))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.header[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None


_DISPLAY, _TOOL_TIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)


class TextList(QTreeView):
    """Lines of plain text in columns. Only the lines in view are ever asked for, so any number shows at once."""

    def __init__(self, name: str, header: Sequence[str] = ("",), stretch: Sequence[int] = (0,)) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, itemsExpandable=False)
        self.setAccessibleName(name)
        self.lines = _TextListModel(self, header)
        self.setModel(self.lines)
        self.setHeaderHidden(not any(header))
        self.setMinimumSize(40, 40)
        self.header().setStretchLastSection(False)
        for section in stretch:
            self.header().setSectionResizeMode(section, self.header().ResizeMode.Stretch)

    @property
    def line(self) -> int | None:
        """The current line, if any."""
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    def show_lines(self, count: int, cells: Callable[[int], Sequence[str]], current: int | None = 0) -> None:
        """Show so many lines, whose texts `cells` gives.

        A line may have more cells than there are columns. They go to its tool tip.
        """
        self.lines.beginResetModel()
        self.lines.count, self.lines.cells = count, cells
        self.lines.endResetModel()
        if current is not None:
            self.select(current)

    def select(self, line: int) -> None:
        """Make a line current, or the nearest that there is."""
        self.setCurrentIndex(self.lines.index(min(max(line, 0), self.lines.count - 1), 0))

    def step(self, step: int) -> None:
        """Go so many lines down."""
        self.select(self.currentIndex().row() + step)

    def size_column(self, section: int, sample: str) -> None:
        """Make a column wide enough for its title and a sample."""
        widths = (self.fontMetrics().horizontalAdvance(text) for text in (sample, self.lines.header[section]))
        self.setColumnWidth(section, max(widths) + 16)
