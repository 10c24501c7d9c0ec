"""The main window: it makes the panels and the commands, and wires them together."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMainWindow, QMenu, QStackedWidget, QWidget

from hubalign.gui.actions import ACTIONS, MENUS, TOOLBAR, Action, Needs
from hubalign.gui.commands.correcting import Correcting
from hubalign.gui.commands.files import Files
from hubalign.gui.commands.keeping import Keeping
from hubalign.gui.commands.listening import Listening
from hubalign.gui.commands.realigning import Realigning
from hubalign.gui.commands.rewriting import Rewriting
from hubalign.gui.commands.teamwork import Teamwork
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs.keys import KeySheet, lines
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.docks import BOTTOM, LEFT, RIGHT, Docks
from hubalign.gui.keys import Keys
from hubalign.gui.looks import Looks
from hubalign.gui.panels.alternatives import Alternatives
from hubalign.gui.panels.finding import Finding
from hubalign.gui.panels.interpreters import Interpreters
from hubalign.gui.panels.lexicon import LexiconPanel
from hubalign.gui.panels.start import StartScreen
from hubalign.gui.panels.status import StatusBar
from hubalign.gui.panels.talks import TalkList
from hubalign.gui.panels.timeline import Timeline
from hubalign.gui.panels.versions import Versions
from hubalign.gui.table.filtering import FilterBar
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.gui.widgets import button_for, column
from hubalign.gui.worker import Worker


class Window(QMainWindow):
    def __init__(self, settings: QSettings, data: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        desk, view = Desk(self, settings, data), RowsView()
        self.desk: Desk = desk
        self.view: RowsView = view
        desk.talk_changed.connect(self._show_talk)  # the table comes first, since the panels read it
        desk.project_changed.connect(self._show_talk)
        desk.edited.connect(view.apply)
        self.correcting: Correcting = Correcting(desk, view)
        self.rewriting: Rewriting = Rewriting(desk, view, self.correcting)
        self.realigning: Realigning = Realigning(desk, view, self.correcting)
        self.listening: Listening = Listening(desk, view)
        self.keeping: Keeping = Keeping(desk)
        self.talk_list: TalkList = TalkList(desk)
        self.interpreters: Interpreters = Interpreters(desk, view)
        self.lexicon: LexiconPanel = LexiconPanel(desk, view)
        self.alternatives: Alternatives = Alternatives(desk, view, self.correcting)
        self.timeline: Timeline = Timeline(desk, view)
        self.finding: Finding = Finding(desk, view, self.correcting)
        self.versions: Versions = Versions(desk, view)
        self.filter: FilterBar = FilterBar(desk, view)
        self.files: Files = Files(desk, self.lexicon)
        self.teamwork: Teamwork = Teamwork(desk, self.lexicon)
        self.keys = Keys(self, view, settings, self._run)
        self.commands, self.status = self.keys.commands, StatusBar(desk)
        self.start = StartScreen(desk, [self.commands[name] for name in ("import", "open", "demo")])
        # The panels belong to an inner window, so that the start screen can take their place.
        self._work, self._pages = QMainWindow(), QStackedWidget()
        self.panels: Docks = Docks(self._work)
        pages = self.interpreters, self.lexicon.list, self.lexicon.details, self.alternatives, self.versions.page
        self.looks: Looks = Looks(self, settings, {view: 1.08, self.finding.list: 1} | dict.fromkeys(pages, 1))
        self._make_menus()
        self._lay_out()
        self._connect()
        self._refresh()

    def begin(self, project: Path | None, demo: bool = False) -> None:
        with self.desk.guarded():
            if demo:
                self.files.open_demo()
            elif project:
                self.desk.open_project(project)

    def escape(self) -> None:
        self.listening.player.stop()
        self.view.drag.end()
        self.view.picked = None
        self.view.go(*self.view.place)
        self.desk.say("")

    def pick_command(self) -> None:
        names = [name for name, command in self.commands.items() if command.isEnabled()]
        if (line := Picker(self, tr("Commands"), lines(self.keys, names)).pick()) is not None:
            self.commands[names[line]].trigger()

    def show_keys(self) -> None:
        KeySheet(self, self.keys).ask()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.files.take(paths))  # the file manager waits until this returns

    def closeEvent(self, event: QCloseEvent) -> None:
        self.listening.player.stop()
        self.desk.close_project()
        for worker in self.findChildren(Worker):
            worker.cancel()
        self.desk.settings.setValue("geometry", self.saveGeometry())
        self.desk.settings.setValue("layout", self._work.saveState())
        self.desk.settings.sync()

    def _run(self, action: Action) -> None:
        self.desk.say("")
        with self.desk.guarded():
            action.run(self)

    def _make_menus(self) -> None:
        self.menus = {title: self.menuBar().addMenu(tr(title)) for title in MENUS}
        for title, groups in MENUS.items():
            for group in groups:
                self.menus[title].addSeparator()
                self.menus[title].addActions([self.commands[action.name] for action in group])
        toolbar = self._work.addToolBar(tr("Commands"))
        toolbar.setObjectName("toolbar")
        toolbar.setMovable(False)
        for name in TOOLBAR.split():
            toolbar.addSeparator() if name == "|" else toolbar.addAction(self.commands[name])
        for layout, names in (
            (self.lexicon.buttons, ("accept", "reject", "variant", "skip")),
            (self.versions.buttons, ("keep_ours", "take_theirs", "difference")),
        ):
            for name in names:
                layout.addWidget(button_for(self.commands[name]))
        self._offer(self.view, [self.menus[title] for title in ("&Sentence", "S&ound")], "&Row")
        self._offer(self.talk_list, [], "&Team")
        self._offer(self.lexicon.list, [], "&Lexicon")
        self._offer(self.timeline, [], "S&ound")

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
        centre = QWidget()
        column(self.filter, self.view, on=centre)
        self._work.setCentralWidget(centre)
        self._work.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for page in (self.start, self._work):
            self._pages.addWidget(page)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.resize(1340, 700)
        self.panels.add(self.talk_list, tr("Talks"), LEFT, 240)
        self.panels.add(self.interpreters, tr("Other interpreters"), LEFT, 380)
        self.panels.add(self.lexicon, tr("Word pairs"), RIGHT, 380)
        self.panels.add(self.alternatives, tr("Alternatives"), RIGHT, 240)
        self.panels.add(self.timeline, tr("Timeline"), BOTTOM, 136)
        self.panels.add(self.finding, tr("Find"), BOTTOM, 260)
        self.panels.add(self.versions, tr("Versions"), BOTTOM, 230)
        if isinstance(geometry := self.desk.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._work.resize(self.size())  # or the panels would be squeezed to fit its first size
        self.panels.restore(self.desk.settings.value("layout"))

    def _connect(self) -> None:
        desk = self.desk
        self.view.moved.connect(self._cursor_moved)
        self.view.dropped.connect(self.correcting.drop)
        self.view.opened.connect(self.commands["edit"].trigger)
        self.listening.player.advanced.connect(self.timeline.show_playhead)
        desk.talk_changed.connect(self.filter.apply)
        desk.talk_changed.connect(self._refresh)

    def _show_talk(self) -> None:
        editor = self.desk.editor
        self.view.show_talk(editor.bitext, editor.place) if editor else self.view.show_nothing()

    def _cursor_moved(self) -> None:
        if self.desk.editor:
            self.desk.editor.place = self.view.place
            self.desk.remember_soon.start()

    def _refresh(self) -> None:
        project = self.desk.project
        have = Needs.TALK if self.desk.editor else Needs.PROJECT if project else Needs.NOTHING
        for name, command in self.commands.items():
            command.setEnabled(ACTIONS[name].needs <= have)
        self.setWindowTitle(f"{project.path.stem} – hubalign" if project else "hubalign")
        if self._pages.currentIndex() != bool(project):
            self._pages.setCurrentIndex(bool(project))
            self.view.setFocus()
        if not project:
            self.start.fill()
