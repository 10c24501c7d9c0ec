"""Small dialogs. Users' text is always shown as plain text."""

import traceback
from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QLabel, QMessageBox, QWidget

from hubalign import __version__
from hubalign.model import HubalignError
from hubalign.text import dictionary


def plain_label(text: str = "") -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def show_error(parent: QWidget, error: BaseException) -> None:
    expected = isinstance(error, HubalignError)
    text = str(error) if expected else "Something went wrong. Every edit that you saw on screen is saved."
    box = QMessageBox(QMessageBox.Icon.Warning, "hubalign", text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    if not expected:
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.exec()
    box.deleteLater()


def ask_name(parent: QWidget, current: str) -> str:
    """Empty if the annotator gives none."""
    question = "What is your name? It is stored with each edit, and shown in effort reports."
    name, given = QInputDialog.getText(parent, "Annotator", question, text=current)
    return name.strip() if given else ""


def ask_output(parent: QWidget, title: str, suggested: Path, kinds: Sequence[tuple[str, str]]) -> Path | None:
    """`kinds` lists names and endings. A name typed without an ending gets that of the chosen kind."""
    endings = {f"{name} (*.{ending})": ending for name, ending in kinds}
    dialog = QFileDialog(parent, title, str(suggested.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    dialog.setDefaultSuffix(kinds[0][1])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(f"{suggested.name}.{kinds[0][1]}")
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() == QDialog.DialogCode.Accepted else None
    dialog.deleteLater()
    return chosen


def about(parent: QWidget) -> None:
    paragraphs = [
        "Align a speech with its interpretation, correct the rows, and count the work. MIT licence.",
        dictionary.CREDIT,
        "Japanese is analysed with UniDic, by the UniDic Consortium. The window is made with Qt, under the LGPL.",
    ]
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    QMessageBox.about(parent, "About hubalign", f"<h3>hubalign {__version__}</h3>{body}")
