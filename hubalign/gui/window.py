"""The main window: the menus, the keys and the status bar, around the start screen or the workspace."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMainWindow, QMenu, QStackedWidget, QWidget

from hubalign.gui.actions import ACTIONS, MENUS, TOOLBAR, Action, Needs
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.input_watcher import InputWatcher
from hubalign.gui.keyboard.key_sheet import KeySheet, lines
from hubalign.gui.keyboard.keys import KeyBindings
from hubalign.gui.panels.start import StartScreen
from hubalign.gui.panels.status import StatusBar
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import button_for
from hubalign.gui.worker import Worker
from hubalign.gui.workspace import Workspace


class Window(QMainWindow):
    """The main window."""

    def __init__(self, settings: QSettings, data: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session = Session(self, settings, data)
        self.workspace = Workspace(self.session)
        InputWatcher(self.session)
        self.keys = KeyBindings(self, self.workspace.view, settings, self._run)
        self.commands = self.keys.commands
        self.status = StatusBar(self.session)
        self.start = StartScreen(self.session, [self.commands[name] for name in ("import", "open", "demo")])
        self._pages = QStackedWidget()
        self._make_menus()
        self._lay_out()
        self.workspace.view.opened.connect(self.commands["edit"].trigger)
        self.workspace.command_list_requested.connect(self._pick_command)
        self.workspace.key_sheet_requested.connect(self._show_keys)
        self.session.talk_changed.connect(self._refresh)
        self._refresh()

    def begin(self, project: Path | None, demo: bool = False) -> None:
        """Open a project or the demo, if either is asked for."""
        with self.session.guarded():
            if demo:
                self.workspace.file_commands.open_demo()
            elif project:
                self.session.open_project(project)

    def _pick_command(self) -> None:
        names = [name for name, command in self.commands.items() if command.isEnabled()]
        if (line := Picker(self, tr("Commands"), lines(self.keys, names)).pick()) is not None:
            self.commands[names[line]].trigger()

    def _show_keys(self) -> None:
        KeySheet(self, self.keys).ask()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Let local files be dropped."""
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        """Open or import the dropped files."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(
            0, self, lambda: self.workspace.file_commands.take(paths)
        )  # the file manager waits until this returns

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close the project, end every job, and remember the layout."""
        self.workspace.sound_commands.player.stop()
        self.session.close_project()
        for worker in self.findChildren(Worker):
            worker.cancel()
        self.session.settings.setValue("geometry", self.saveGeometry())
        self.session.settings.setValue("layout", self.workspace.saveState())
        self.session.settings.sync()

    def _run(self, action: Action) -> None:
        self.session.say("")
        with self.session.guarded():
            if action.name not in ("close", "quit"):  # closing sees to the file itself, and must go on
                self.session.check_file()
            action.run(self.workspace)

    def _make_menus(self) -> None:
        self.menus = {title: self.menuBar().addMenu(tr(title)) for title in MENUS}
        for title, groups in MENUS.items():
            for group in groups:
                self.menus[title].addSeparator()
                self.menus[title].addActions([self.commands[action.name] for action in group])
        toolbar = self.workspace.addToolBar(tr("Commands"))
        toolbar.setObjectName("toolbar")
        toolbar.setMovable(False)
        for name in TOOLBAR.split():
            if name == "|":
                toolbar.addSeparator()
            else:
                toolbar.addAction(self.commands[name])
        for layout, names in (
            (self.workspace.lexicon.buttons, ("accept", "reject", "variant", "skip")),
            (self.workspace.versions.buttons, ("keep_ours", "take_theirs", "difference")),
        ):
            for name in names:
                layout.addWidget(button_for(self.commands[name]))
        self._offer(self.workspace.view, [self.menus[title] for title in ("&Sentence", "S&ound")], "&Row")
        self._offer(self.workspace.talk_list, [self.menus["&Team"]], "T&alk")
        self._offer(self.workspace.lexicon.list, [], "&Lexicon")
        self._offer(self.workspace.timeline, [], "S&ound")

    def _offer(self, widget: QWidget, submenus: list[QMenu], title: str) -> None:
        """Give a widget a context menu."""
        menu = QMenu(widget)
        for submenu in submenus:
            menu.addMenu(submenu)
        menu.addActions(self.menus[title].actions())
        area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(lambda point: menu.popup(area.mapToGlobal(point)))

    def _lay_out(self) -> None:
        for page in (self.start, self.workspace):
            self._pages.addWidget(page)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.resize(1340, 700)
        self.workspace.lay_out()
        if isinstance(geometry := self.session.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.workspace.resize(self.size())  # or the panels would be squeezed to fit its first size
        self.workspace.panels.restore(self.session.settings.value("layout"))

    def _refresh(self) -> None:
        project = self.session.project
        have = Needs.TALK if self.session.editor else Needs.PROJECT if project else Needs.NOTHING
        for name, command in self.commands.items():
            command.setEnabled(ACTIONS[name].needs <= have)
        self.setWindowTitle(f"{project.path.stem} – hubalign" if project else "hubalign")
        if self._pages.currentWidget() is not (page := self.workspace if project else self.start):
            self._pages.setCurrentWidget(page)
            self.workspace.view.setFocus()
        if not project:
            self.start.fill()
