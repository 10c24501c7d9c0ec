"""The import dialog's page for one talk: its files, their tiers and languages, and what they read as."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from hubalign.formats import registry
from hubalign.formats.pairing import file_pairing
from hubalign.gui.prompts import ask_inputs
from hubalign.gui.table.model import side_name, start_text
from hubalign.gui.translation import language_name, tr
from hubalign.gui.widgets import PathField, TextList, named, plain_label, row
from hubalign.model import Side
from hubalign.services.files.import_preview import SidePreview


class OneTalkPage(QWidget):
    """Asks for one talk's files and tiers, and previews both sides."""

    changed = Signal()
    """Emitted when other files or tiers have been chosen."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, grid = folder, QGridLayout(self)
        hints = tr("The speaker's transcript, or a file with both sides"), tr("Empty if one file has both sides")
        self.paths = [PathField(side_name(side), hints[side], self._choose) for side in Side]
        self.tiers = [named(QListWidget(), tr("Tiers or columns")) for _ in Side]
        self.counts = [plain_label() for _ in Side]
        self.sentences = [TextList(tr("Preview"), ("", ""), (1,)) for _ in Side]
        grid.setHorizontalSpacing(16)
        self.name = named(QLineEdit(placeholderText=tr("From the file names")), tr("Talk name:"))
        self.chosen_tiers: list[list[str]] = [[], []]
        for side in Side:
            grid.addLayout(row(plain_label(side_name(side)), None, self.counts[side]), 0, side)
            grid.addLayout(self.paths[side].with_button, 1, side)
            grid.addWidget(self.tiers[side], 2, side)
            grid.addWidget(self.sentences[side], 3, side)
            self.tiers[side].setMaximumHeight(96)
            self.tiers[side].hide()
            grid.setColumnStretch(side, 1)
            self.sentences[side].size_column(0, "≈00:00")
            self.sentences[side].setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.paths[side].textChanged.connect(self._files_changed)
            self.tiers[side].itemChanged.connect(lambda _, side=side: self._ticked(side))
        grid.addLayout(row(plain_label(tr("Talk name:")), self.name), 4, 0, 1, 2)
        grid.setRowStretch(3, 1)

    @property
    def source(self) -> file_pairing.TalkFiles | None:
        """The talk's files and name, once a file has been named."""
        first, second = (field.path for field in self.paths)
        if first is None:
            return None
        source = file_pairing.of_pair(first, second) if second else file_pairing.of_file(first)
        return source._replace(name=self.name.text().strip() or source.name)

    def show_side(self, side: Side, read: SidePreview) -> None:
        """Show the tiers and the first sentences of one side."""
        tiers = self.tiers[side]
        current = tiers.currentRow()
        tiers.clear()
        for voice in read.voices:
            item = QListWidgetItem(f"{voice.name}  ({language_name(voice.language)}, {voice.units})")
            item.setData(Qt.ItemDataRole.UserRole, voice.key)
            item.setCheckState(Qt.CheckState.Checked if voice.taken else Qt.CheckState.Unchecked)
            tiers.addItem(item)
        tiers.setCurrentRow(current)
        tiers.setVisible(len(read.voices) > 1)
        text = tr("{language}, sentences: {count}", language=language_name(read.language), count=read.total)
        parts = [text] if read.total else []
        if read.encoding:
            parts.append(read.encoding.name if read.encoding.sure else tr("{name} (a guess)", name=read.encoding.name))
        self.counts[side].setText(" · ".join(parts))
        lines = [(start_text(each), each.text) for each in read.sentences]
        self.sentences[side].show_lines(len(lines), lines.__getitem__, None)

    def _files_changed(self) -> None:
        self.chosen_tiers = [[], []]
        self.changed.emit()

    def _ticked(self, side: Side) -> None:
        items = map(self.tiers[side].item, range(self.tiers[side].count()))
        self.chosen_tiers[side] = [
            item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked
        ]
        self.changed.emit()

    def _choose(self) -> str:
        kinds = (
            f"{tr(each.name)} ({' '.join(f'*{end}' for end in each.endings)})"
            for each in registry.READABLE
            if each.endings
        )
        folder = self.paths[0].path.parent if self.paths[0].path else self._folder
        return "".join(
            map(str, ask_inputs(self, tr("Choose a transcript"), folder, ";;".join([f"{tr('All files')} (*)", *kinds])))
        )
