"""The import dialog's page for many talks, where the pairing of their files can be checked and changed."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hubalign.formats.pairing import file_pairing
from hubalign.gui.prompts import ask_inputs
from hubalign.gui.table.model import side_name
from hubalign.gui.translation import language_name, message, tr
from hubalign.gui.widgets import PathField, button, column, combo_box, named, plain_label, row, tool_tip
from hubalign.model import Side


class ManyTalksPage(QWidget):
    """Lists a folder's talks, each with its two files."""

    changed = Signal()
    """Emitted when another folder has been named."""
    ticked = Signal()
    """Emitted when a talk has been ticked, unticked or paired anew."""
    swapped = Signal()
    """Emitted when the sides of all ticked talks have been swapped."""
    speaker_chosen = Signal(str)
    """Emitted with a language's code when the user has said that it is the speaker's."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.dropped: list[Path] = []
        self._sources: list[file_pairing.TalkFiles] = []
        self.folder = PathField(
            tr("Folder"),
            tr("A folder of transcripts, which are paired by their names"),
            lambda: QFileDialog.getExistingDirectory(self, tr("Folder"), str(folder)),
        )
        self.list = named(QTreeWidget(), tr("Talks"))
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels([tr("Talk"), *map(side_name, Side)])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.swap = button(tr("Swap all sides"), self._swap)
        self.pair = button(tr("Pair with another speaker's file…"), self._pair)
        self.question = QWidget(visible=False)
        self.speaker = combo_box(tr("Speaker"), ())
        self.speaker.activated.connect(self._choose_speaker)
        asked = plain_label(f"⚠ {tr('Nothing in these files shows who is the speaker. The speaker speaks:')}")
        column(row(asked, self.speaker, None), on=self.question)
        column(self.folder.with_button, self.question, self.list, row(self.pair, self.swap, None), on=self, margin=None)
        self.folder.textChanged.connect(self.changed)
        self.list.itemChanged.connect(self.ticked)

    @property
    def paths(self) -> list[Path]:
        """The folder that was named, or else the files that were dropped."""
        return [self.folder.path] if self.folder.path else self.dropped

    @property
    def sources(self) -> list[file_pairing.TalkFiles]:
        """The talks that are ticked."""
        items = (self.list.topLevelItem(line) for line in range(len(self._sources)))
        return [
            each
            for each, item in zip(self._sources, items, strict=True)
            if item and item.checkState(0) == Qt.CheckState.Checked
        ]

    def show_found(self, found: file_pairing.FoundTalks) -> None:
        """List the paired files, those left over, and those that cannot be read."""
        self.list.clear()
        self._sources = [*found.sources, *map(file_pairing.of_file, found.unpaired)]
        items = [QTreeWidgetItem() for _ in self._sources]
        for line, item in enumerate(items[: len(found.sources)]):
            self._describe(item, self._sources[line])
        for item, path in zip(items[len(found.sources) :], found.unpaired, strict=True):
            item.setText(0, tr("No other side was found"))
            item.setText(2, path.name)
        self.question.hide()
        for error in found.failed:
            if isinstance(error, file_pairing.SpeakerUnclear):
                self._ask_speaker(error.languages)
                continue
            items.append(QTreeWidgetItem([tr("Cannot be read"), tr(error.cause), error.path.name]))
            items[-1].setToolTip(1, tool_tip(message(error)))
        self.list.addTopLevelItems(items)

    def _ask_speaker(self, languages: Sequence[str]) -> None:
        self.speaker.clear()
        self.speaker.addItem(tr("Choose…"), None)
        for code in languages:
            self.speaker.addItem(language_name(code), code)
        self.question.show()

    def _choose_speaker(self) -> None:
        if code := self.speaker.currentData():
            self.speaker_chosen.emit(code)

    def _describe(self, item: QTreeWidgetItem, source: file_pairing.TalkFiles) -> None:
        item.setText(0, source.name)
        for side in Side:
            path = source.paths[-1 if side else 0]  # one file may have both sides
            item.setText(side + 1, path.name)
            item.setToolTip(side + 1, tool_tip(str(path)))
        item.setCheckState(0, Qt.CheckState.Checked)

    def _change(self, line: int, speaker: Path, interpreter: Path) -> None:
        self._sources[line] = file_pairing.of_pair(speaker, interpreter)
        if item := self.list.topLevelItem(line):
            self._describe(item, self._sources[line])
        self.ticked.emit()

    def _swap(self) -> None:
        ticked = set(self.sources)
        for line, source in enumerate(self._sources):
            if len(source.paths) == 2 and source in ticked:
                self._change(line, *reversed(source.paths))
        self.swapped.emit()

    def _pair(self) -> None:
        if 0 <= (line := self.list.currentIndex().row()) < len(self._sources):
            own = self._sources[line].paths[-1]
            for speaker in ask_inputs(self, tr("Choose a transcript"), own.parent):
                self._change(line, speaker, own)
