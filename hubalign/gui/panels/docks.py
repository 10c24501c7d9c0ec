"""Where the panels stand. The user can move and hide them, and the layout is remembered."""

from typing import TypeVar

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from hubalign.gui.panels.cursor_panel import CursorPanel

Panel = TypeVar("Panel", bound=QWidget)
LEFT, RIGHT, BOTTOM = (Qt.DockWidgetArea[f"{name}DockWidgetArea"] for name in ("Left", "Right", "Bottom"))
_WIDTHS = {LEFT: 180, RIGHT: 300}  # pixels, which leave the table enough of a 1366-pixel screen


class Docks:
    """The dock widgets that hold the panels."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._docks: dict[QWidget, QDockWidget] = {}
        self._usual = QByteArray()
        self._heights: dict[QDockWidget, int] = {}
        self._bar = 0
        self._front: QDockWidget | None = None
        window.setAnimated(False)
        window.setCorner(Qt.Corner.BottomLeftCorner, LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        window.setTabPosition(BOTTOM, QTabWidget.TabPosition.South)

    def add(self, panel: QWidget, name: str, title: str, area: Qt.DockWidgetArea, height: int) -> None:
        """Dock a panel. Stored layouts know it by `name`.

        The panels below the table share its width as tabs, and all but the first start closed.
        """
        dock = self._docks[panel] = QDockWidget(title)
        dock.setObjectName(name)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetClosable | QDockWidget.DockWidgetFeature.DockWidgetMovable
        )
        dock.setWidget(panel)
        if area == BOTTOM:
            self._heights[dock] = height
            dock.visibilityChanged.connect(lambda shown: QTimer.singleShot(0, dock, lambda: self._turn_to(dock, shown)))
        if isinstance(panel, CursorPanel):
            dock.visibilityChanged.connect(panel.set_in_sight)
        if area == BOTTOM and (
            below := [each for each in self._docks.values() if self._window.dockWidgetArea(each) == BOTTOM]
        ):
            self._window.tabifyDockWidget(below[-1], dock)
            dock.hide()
            return
        self._window.addDockWidget(area, dock)
        self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)
        if area in _WIDTHS:
            self._window.resizeDocks([dock], [_WIDTHS[area]], Qt.Orientation.Horizontal)

    def restore(self, state: object) -> None:
        """Take the present layout as the usual one, and go over to a stored one."""
        self._usual = self._window.saveState()
        if isinstance(state, QByteArray):
            self._window.restoreState(state)

    def reset(self) -> None:
        """Go back to the usual layout."""
        self._window.restoreState(self._usual)

    def show(self, panel: Panel, focus: bool = False) -> Panel:
        """Bring a panel into sight, and give it back."""
        dock = self._docks[panel]
        dock.show()
        dock.raise_()
        if focus:
            panel.setFocus(Qt.FocusReason.ShortcutFocusReason)
        return panel

    def toggle(self, panel: QWidget) -> None:
        """Hide a panel that is in sight, or else show it."""
        if panel.visibleRegion().isEmpty():
            self.show(panel)
        else:
            self._docks[panel].hide()

    def _turn_to(self, dock: QDockWidget, shown: bool) -> None:
        """Each tab keeps a height of its own, which includes the tab bar."""
        if shown and dock is not self._front:
            if self._front and (self._front.isHidden() or self._front in self._window.tabifiedDockWidgets(dock)):
                self._heights[self._front] = self._front.height() + self._bar
                self._window.resizeDocks([dock], [self._heights[dock]], Qt.Orientation.Vertical)
            bars = self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
            self._front, self._bar = dock, max((bar.height() for bar in bars if bar.isVisible()), default=0)
