"""Choosing what to import, and into which project."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from hubalign.gui.dialogs import plain_label
from hubalign.model.methods import METHODS
from hubalign.project.aligning import Options
from hubalign.project.store import ENDING


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, project: Path | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a talk")
        self.setMinimumWidth(660)
        self._form = QFormLayout(self)
        self._form.addRow(
            plain_label("Transcripts may be plain text, CIAIR or NAIST-SIC. A bitext JSON file holds both.")
        )
        self.source = self._path_row("&Speaker:", "The speaker's transcript, or a bitext file", self._choose_transcript)
        self.target = self._path_row("&Interpreter:", "The interpreter's transcript", self._choose_transcript)
        self.project = self._path_row("&Project:", "A new or existing project file", self._choose_project)
        self.project.setText(str(project or ""))
        self.project.setModified(project is not None)
        self.name = QLineEdit(placeholderText="From the file names")
        self._form.addRow("Talk &name:", self.name)
        self.method = QComboBox()
        self.method.addItem("Automatic: timed where there are times, else lexical", None)
        for name, meaning in METHODS.items():
            self.method.addItem(f"{name}: {meaning}", name)
        self._form.addRow("&Method:", self.method)
        self.presegmented = QCheckBox("&Keep the files' own lines or units as sentences")
        self._form.addRow("", self.presegmented)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._import = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)
        self.source.textChanged.connect(self._suggest_project)
        for field in (self.source, self.project):
            field.textChanged.connect(self._enable)
        self._enable()

    def chosen(self) -> tuple[Path, list[Path], Options]:
        project = _path(self.project)
        options = Options(self.method.currentData())
        paths = [_path(field) for field in (self.source, self.target) if field.text().strip()]
        return project if project.suffix.lower() == ENDING else Path(f"{project}{ENDING}"), paths, options

    def _path_row(self, label: str, hint: str, choose: Callable[[], str]) -> QLineEdit:
        field, button, row = QLineEdit(placeholderText=hint), QPushButton("Choose…", autoDefault=False), QHBoxLayout()
        row.addWidget(field)
        row.addWidget(button)
        caption = plain_label(label)
        caption.setBuddy(field)
        self._form.addRow(caption, row)

        def browse() -> None:
            if path := choose():
                field.setText(path)
                field.setModified(True)

        button.clicked.connect(browse)
        return field

    def _choose_transcript(self) -> str:
        return QFileDialog.getOpenFileName(self, "Choose a transcript", str(_path(self.source).parent))[0]

    def _choose_project(self) -> str:
        adds = QFileDialog.Option.DontConfirmOverwrite  # an existing project is added to
        return QFileDialog.getSaveFileName(self, "Project", self.project.text(), f"Projects (*{ENDING})", "", adds)[0]

    def _suggest_project(self) -> None:
        if not self.project.isModified():
            self.project.setText(str(_path(self.source).absolute().parent / f"talks{ENDING}"))

    def _enable(self) -> None:
        self._import.setEnabled(bool(self.source.text().strip() and self.project.text().strip()))


def _path(field: QLineEdit) -> Path:
    """Windows puts quotation marks around a copied path."""
    text = field.text().strip().strip('"')
    return Path.home() / text[2:] if text.startswith("~/") else Path(text)
