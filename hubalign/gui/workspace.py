"""What the window shows of an open project: the table, the panels around it, and the commands on them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from hubalign.gui.commands.dictionary import DictionaryCommands
from hubalign.gui.commands.files import FileCommands
from hubalign.gui.commands.realignment import RealignmentCommands
from hubalign.gui.commands.recovery import RecoveryCommands
from hubalign.gui.commands.rows import RowCommands
from hubalign.gui.commands.sentences import SentenceCommands
from hubalign.gui.commands.sound import SoundCommands
from hubalign.gui.commands.talks import TalkCommands
from hubalign.gui.commands.team import TeamCommands
from hubalign.gui.look.appearance import Appearance
from hubalign.gui.operations import Operations
from hubalign.gui.panels.alternatives import AlternativesPanel
from hubalign.gui.panels.docks import BOTTOM, LEFT, RIGHT, Docks
from hubalign.gui.panels.find import FindPanel
from hubalign.gui.panels.interpreters import InterpretersPanel
from hubalign.gui.panels.lexicon import LexiconPanel
from hubalign.gui.panels.talks import TalkList
from hubalign.gui.panels.timeline import Timeline
from hubalign.gui.panels.versions import VersionsPanel
from hubalign.gui.session import Session
from hubalign.gui.table.filter_bar import FilterBar
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.gui.widgets import column


class Workspace(QMainWindow):
    """All that an action can act on. It is an inner window, so that the start screen can take its place."""

    command_list_requested = Signal()
    """Emitted when the user asks to search the commands."""
    key_sheet_requested = Signal()
    """Emitted when the user asks for the sheet of keys."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.view = view = RowsView()
        # The table is connected first, since the panels read it.
        session.talk_changed.connect(self._show_talk)
        session.project_changed.connect(self._show_talk)
        session.edited.connect(view.apply)
        self.operations = operations = Operations(session, view)

        self.talk_list = TalkList(session)
        self.interpreters = InterpretersPanel(session, view)
        self.lexicon = LexiconPanel(session, view, operations)
        self.alternatives = AlternativesPanel(session, view, operations)
        self.timeline = Timeline(session, view)
        self.find_panel = FindPanel(session, view, operations)
        self.versions = VersionsPanel(session, view, operations)
        self.filter = FilterBar(session, view)
        self.panels = Docks(self)

        self.row_commands = RowCommands(session, view, operations)
        self.sentence_commands = SentenceCommands(session, view, operations)
        self.realignment_commands = RealignmentCommands(session, view, operations)
        self.sound_commands = SoundCommands(session, view, operations)
        self.recovery_commands = RecoveryCommands(session)
        self.file_commands = FileCommands(session, self.lexicon, operations)
        self.talk_commands = TalkCommands(session, operations)
        self.dictionary_commands = DictionaryCommands(session, self.lexicon.extraction.start_soon)
        self.team_commands = TeamCommands(session, operations)

        texts = [self.interpreters, self.lexicon.list, self.lexicon.details, self.alternatives, self.versions.page]
        sizes: dict[QWidget, float] = dict.fromkeys([self.find_panel.list, *texts], 1)
        self.appearance = Appearance(self, session.settings, {view: 1.08, **sizes})

        view.moved.connect(self._cursor_moved)
        view.drag.dropped.connect(self.row_commands.drop)
        self.sound_commands.player.advanced.connect(self.timeline.show_playhead)
        session.talk_changed.connect(self.filter.apply)

    def lay_out(self) -> None:
        """Put the table in the middle, and the panels in their usual places."""
        centre = QWidget()
        column(self.filter, self.view, on=centre)
        self.setCentralWidget(centre)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.panels.add(self.talk_list, "TalkList", tr("Talks"), LEFT, 240)
        self.panels.add(self.interpreters, "Interpreters", tr("Other interpreters"), LEFT, 380)
        self.panels.add(self.lexicon, "LexiconPanel", tr("Word pairs"), RIGHT, 380)
        self.panels.add(self.alternatives, "Alternatives", tr("Alternatives"), RIGHT, 240)
        self.panels.add(self.timeline, "Timeline", tr("Timeline"), BOTTOM, 136)
        self.panels.add(self.find_panel, "Finding", tr("Find"), BOTTOM, 260)
        self.panels.add(self.versions, "Versions", tr("Versions"), BOTTOM, 230)

    def escape(self) -> None:
        """Stop the sound, and drop the selection, a drag and a half-made pin."""
        self.sound_commands.player.stop()
        self.view.drag.end()
        self.view.picked = None
        self.view.go(*self.view.cursor_at)
        self.session.say("")

    def _show_talk(self) -> None:
        if editor := self.session.editor:
            self.view.show_talk(editor.bitext, editor.cursor)
        else:
            self.view.show_nothing()

    def _cursor_moved(self) -> None:
        if self.session.editor:
            self.session.editor.cursor = self.view.cursor_at
            self.session.save_cursor_timer.start()
