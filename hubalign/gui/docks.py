"""Where the panels stand. The user can move and hide them, and the layout is remembered."""

from typing import TypeVar

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

Panel = TypeVar("Panel", bound=QWidget)
LEFT, RIGHT, BOTTOM = (Qt.DockWidgetArea[f"{name}DockWidgetArea"] for name in ("Left", "Right", "Bottom"))
_WIDTHS = {LEFT: 180, RIGHT: 300}  # pixels, which leave the table enough of a 1366-pixel screen


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._docks: dict[QWidget, QDockWidget] = {}
        self._usual = QByteArray()
        window.setCorner(Qt.Corner.BottomLeftCorner, LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        window.setTabPosition(BOTTOM, QTabWidget.TabPosition.South)

    def add(self, panel: QWidget, title: str, area: Qt.DockWidgetArea, height: int, shown: bool = True) -> None:
        dock = self._docks[panel] = QDockWidget(title)
        dock.setObjectName(type(panel).__name__)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetClosable | QDockWidget.DockWidgetFeature.DockWidgetMovable
        )
        dock.setWidget(panel)
        self._window.addDockWidget(area, dock, Qt.Orientation.Vertical)
        self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)
        if area in _WIDTHS:
            self._window.resizeDocks([dock], [_WIDTHS[area]], Qt.Orientation.Horizontal)
        dock.setVisible(shown)
        dock.setProperty("usual height", height)

    def restore(self, state: object) -> None:
        self._usual = self._window.saveState()
        if isinstance(state, QByteArray):
            self._window.restoreState(state)

    def reset(self) -> None:
        self._window.restoreState(self._usual)

    def show(self, panel: Panel, focus: bool = False) -> Panel:
        dock = self._docks[panel]
        if dock.isHidden():
            others = [x for x in self._docks.values() if x.isVisible() and self._window.dockWidgetArea(x) == BOTTOM]
            heights = [each.height() for each in others]
            dock.show()
            self._window.resizeDocks(
                [*others, dock], [*heights, dock.property("usual height")], Qt.Orientation.Vertical
            )
        dock.raise_()
        if focus:
            panel.setFocus(Qt.FocusReason.ShortcutFocusReason)
        return panel

    def toggle(self, panel: QWidget) -> None:
        self.show(panel) if self._docks[panel].isHidden() else self._docks[panel].hide()
