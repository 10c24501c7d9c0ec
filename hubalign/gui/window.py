"""The main window: it lays out the panels, and holds the open project and talk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QMenu,
    QProgressDialog,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from hubalign.gui import dialogs, theme
from hubalign.gui.actions import ACTIONS, MENUS, Action, Needs, keys_page
from hubalign.gui.correcting import Correcting
from hubalign.gui.extraction_bar import ExtractionBar
from hubalign.gui.files import Files
from hubalign.gui.lexicon_panel import LexiconPanel
from hubalign.gui.rows_view import RowsView
from hubalign.gui.talk_list import TalkList
from hubalign.gui.worker import Listener, Worker
from hubalign.model import FileError, HubalignError, Side, Suggestion
from hubalign.model.edits import NothingToDo
from hubalign.project import Editor, Project, pairs, talks
from hubalign.text import tags


class Window(QMainWindow):
    def __init__(self, settings: QSettings, demo: Path) -> None:
        """`demo` is where the demo project is kept."""
        super().__init__()
        self.settings = settings
        self.project: Project | None = None
        self.editor: Editor | None = None
        self.worker = Worker(self)
        self.talk_list: TalkList = TalkList()
        self.view = RowsView()
        self.extraction: ExtractionBar = ExtractionBar()
        self.lexicon: LexiconPanel = LexiconPanel(self.annotator)
        self.correcting: Correcting = Correcting(self)
        self.files: Files = Files(self, demo)
        self.counts = dialogs.plain_label()
        self.commands = {name: self._command(action) for name, action in ACTIONS.items()}
        self._remember_soon = QTimer(self, singleShot=True, interval=1500)
        self._pages, self._splitter = QStackedWidget(), QSplitter()
        self._make_menus()
        self._lay_out()
        self._connect()
        self._refresh()

    def open_project(self, path: Path, talk: str | None = None) -> None:
        project = Project(path.absolute())
        listed, last = talks.listed(project), project.setting("talk")
        self._close_project()
        self.project = project
        self.settings.setValue("project", str(project.path))
        self.lexicon.show_project(project)
        self.talk_list.show_talks(listed, talk or last)
        self.extraction.show_project(project)
        self._refresh()
        self.view.setFocus()
        if not self.settings.value("annotator"):
            self.ask_name()

    def annotator(self) -> str:
        if not self.settings.value("annotator"):
            self.ask_name()
        if not (name := self.settings.value("annotator")):
            raise NothingToDo("Each edit is stored with a name, so give yours first.")
        return str(name)

    def ask_name(self) -> None:
        if name := dialogs.ask_name(self, str(self.settings.value("annotator", ""))):
            self.settings.setValue("annotator", name)
            self.settings.sync()
            self._refresh()

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, 6000)

    def edited(self) -> None:
        self.statusBar().clearMessage()
        self.extraction.start_soon()
        self._refresh()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show an error that is meant for the user."""
        try:
            yield
        except NothingToDo as error:
            self.say(str(error))
        except HubalignError as error:
            dialogs.show_error(self, error)

    def wait_for(
        self,
        task: Callable[..., Any],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """Run a task in another process, behind a progress dialog that can cancel it."""
        dialog = QProgressDialog("", "Cancel", 0, 0, self, minimumDuration=0, autoReset=False)
        dialog.setWindowTitle("hubalign")
        dialog.setMinimumWidth(420)
        dialog.setLabel(dialogs.plain_label("Starting…"))
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.canceled.connect(self.worker.cancel)
        dialog.show()

        def progressed(doing: str, share: float) -> None:
            dialog.setLabelText(f"{doing}…")
            dialog.setMaximum(100 if share else 0)
            dialog.setValue(round(100 * share))

        def stopped() -> None:
            dialog.hide()
            dialog.deleteLater()

        def finished(result: object) -> None:
            with self.guarded():
                done(result)

        def refused(error: Exception) -> None:
            dialogs.show_error(self, error)
            failed()

        self.worker.start(task, *arguments, listener=Listener(progressed, finished, refused, stopped))

    def show_keys(self) -> None:
        page = QTextBrowser(self)
        page.setHtml(keys_page())
        page.setWindowTitle("Keys")
        page.setWindowFlag(Qt.WindowType.Window)
        page.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        page.addAction("Close", Qt.Key.Key_Escape, page.close)
        page.resize(560, 680)
        page.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.worker.cancel()
        self._close_project()
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("panels", self._splitter.saveState())
        self.settings.sync()
        super().closeEvent(event)

    def _command(self, action: Action) -> QAction:
        command = QAction(action.text, self)
        command.setShortcuts(action.shortcuts)
        command.setIconText(f"{action.button}  {action.key_text(1)}")

        def run() -> None:
            with self.guarded():
                action.run(self)

        command.triggered.connect(run)
        return command

    def _button(self, name: str, text: str) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(self.commands[name].trigger)
        return button

    def _make_menus(self) -> None:
        self._toolbar, self.menus = self.addToolBar("Editing"), dict[str, QMenu]()
        self._toolbar.setMovable(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        for title, groups in MENUS.items():
            self.menus[title] = menu = self.menuBar().addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions([self.commands[action.name] for action in group])
                if buttons := [self.commands[action.name] for action in group if action.button]:
                    self._toolbar.addActions(buttons)
                    self._toolbar.addSeparator()

    def _lay_out(self) -> None:
        start = QWidget()
        column = QVBoxLayout(start)
        column.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column.addWidget(title := QLabel("hubalign"))
        title.setFont(theme.scaled(self.font(), 2.2))
        column.addWidget(QLabel("Align a speech with its interpretation, correct the rows, and count the work.\n"))
        for name in ("import", "open", "demo"):
            column.addWidget(self._button(name, ACTIONS[name].text))
        for name in ("accept", "reject"):
            button = self._button(name, f"{name.capitalize()}  {ACTIONS[name].key_text(1)}")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.lexicon.buttons.addWidget(button)
        self.lexicon.column.addWidget(self.extraction)
        for stretch, panel in ((0, self.talk_list), (1, self.view), (0, self.lexicon)):
            self._splitter.addWidget(panel)
            self._splitter.setStretchFactor(self._splitter.count() - 1, stretch)
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setSizes([220, 760, 300])
        self._pages.addWidget(start)
        self._pages.addWidget(self._splitter)
        self.setCentralWidget(self._pages)
        self.statusBar().addPermanentWidget(self.counts)
        self.resize(1300, 720)
        for key, restore in (("geometry", self.restoreGeometry), ("panels", self._splitter.restoreState)):
            if isinstance(state := self.settings.value(key), QByteArray):
                restore(state)

    def _connect(self) -> None:
        self.talk_list.chosen.connect(self._open_talk)
        self.view.moved.connect(self._cursor_moved)
        self.view.dropped.connect(self._dropped)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(
            lambda point: self.menus["&Edit"].popup(self.view.viewport().mapToGlobal(point))
        )
        self.lexicon.decided.connect(self.say)
        self.lexicon.decided.connect(self.extraction.start_soon)
        self.extraction.found.connect(self._suggested)
        self.extraction.failed.connect(lambda error: dialogs.show_error(self, error))
        self._remember_soon.timeout.connect(self._remember)

    def _open_talk(self, talk: str) -> None:
        assert self.project is not None
        self._remember()
        self.editor = None
        with self.guarded():
            editor = Editor(self.project, talk)
            self.view.show_talk(editor.bitext, editor.place)
            self.editor = editor
            self._cursor_moved()
        self._refresh()

    def _cursor_moved(self) -> None:
        if self.editor:
            self.editor.place = self.view.place
            link, bitext = self.editor.links[self.view.place.row], self.editor.start
            self.lexicon.show_row(" ".join(tags.plain(s.text) for side in Side for s in bitext.sentences(link, side)))
            self._remember_soon.start()

    def _dropped(self, side: Side, sentence: int, row: int, new_row: bool) -> None:
        with self.guarded():
            self.correcting.drop(side, sentence, row, new_row)

    def _suggested(self, suggestions: list[Suggestion]) -> None:
        self.lexicon.show_suggestions(suggestions)
        if self.project:
            with suppress(FileError):  # they can be found again
                pairs.keep_suggestions(self.project, suggestions)

    def _remember(self) -> None:
        """Store where the annotator is. A read-only project can still be read, so a failure is passed over."""
        self._remember_soon.stop()
        if self.editor:
            with suppress(FileError):
                self.editor.save_place()

    def _close_project(self) -> None:
        self._remember()
        self.extraction.stop()
        if self.project:
            self.project.close()
        self.project = self.editor = None

    def _refresh(self) -> None:
        editor, have = self.editor, Needs.TALK if self.editor else Needs.PROJECT if self.project else Needs.NOTHING
        for name, command in self.commands.items():
            command.setEnabled(ACTIONS[name].needs <= have)
        self._pages.setCurrentIndex(bool(self.project))
        self._toolbar.setVisible(bool(self.project))
        self.view.setEnabled(bool(editor))
        self.setWindowTitle(f"{self.project.path.stem} – hubalign" if self.project else "hubalign")
        if editor is None:
            self.counts.clear()
            return
        self.commands["undo"].setEnabled(editor.to_undo is not None)
        self.commands["redo"].setEnabled(editor.to_redo is not None)
        self.talk_list.show_progress(editor.talk, editor.confirmed, len(editor.links))
        parts = [f"added {editor.work.added}", f"moved {editor.work.moved}"]
        parts += [f"automatic {editor.work.automatic}"] if editor.work.automatic else []
        parts += [
            f"{editor.confirmed} of {len(editor.links)} rows confirmed",
            "saved",
            self.settings.value("annotator"),
        ]
        self.counts.setText("  ·  ".join(str(part) for part in parts if part))
