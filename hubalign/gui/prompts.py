"""Messages, questions, and the frame that other dialogs fill."""

import traceback
from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QInputDialog, QMessageBox, QWidget

from hubalign import __version__
from hubalign.gui.translation import message, tr
from hubalign.model import HubalignError

_LINES, _LINE_LENGTH = 5, 400  # that a message box shows


class Dialog(QDialog):
    """The frame of a dialog: a title, and buttons that accept or cancel."""

    counts_as_work = True
    """Whether input in the dialog is work on the open talk."""

    def __init__(self, parent: QWidget, title: str, accept: str = "") -> None:
        """Without a text for the button that accepts, it can only be closed."""
        super().__init__(parent)
        self.setWindowTitle(title)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel if accept else standard.Close)
        if accept:
            self.ok = self.buttons.button(standard.Ok)
            self.ok.setText(accept)
        for button in self.buttons.buttons():
            button.setIcon(QIcon())
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def ask(self) -> bool:
        """Show the dialog, and give whether it was accepted.

        The dialog can be read until control is back in the event loop.
        """
        accepted = bool(self.exec())
        self.setParent(None)
        return accepted


def tell(parent: QWidget, text: str, details: str = "", offer: str = "", warning: bool = False) -> bool:
    """Show a message, perhaps with a button that offers something. Gives whether the user took the offer."""
    icon = QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information
    box = QMessageBox(icon, "hubalign", text, QMessageBox.StandardButton.Close, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    offered = box.addButton(offer, QMessageBox.ButtonRole.AcceptRole) if offer else None
    box.exec()
    box.deleteLater()
    return offered is not None and box.clickedButton() is offered


def tell_lines(parent: QWidget, title: str, lines: Sequence[str], offer: str = "", warning: bool = False) -> bool:
    """As `tell`, for a message with any number of lines. If they do not all fit, its details have them."""
    shown = [line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}…" for line in lines[:_LINES]]
    details = "" if shown == list(lines) else "\n".join(lines)
    more = [tr("and {count} more", count=len(lines) - _LINES)] if len(lines) > _LINES else []
    return tell(parent, "\n\n".join([title, *shown, *more]), details, offer, warning)


def show_error(parent: QWidget, error: BaseException, offer: str = "") -> bool:
    """Show an error. Gives whether the user took the offer."""
    if isinstance(error, HubalignError):
        return tell(parent, message(error), offer=offer, warning=True)
    text = tr("Something went wrong. Every edit that you saw on screen is saved.")
    return tell(parent, text, "".join(traceback.format_exception(error)), warning=True)


def ask_text(parent: QWidget, title: str, question: str, current: str = "") -> str | None:
    """Ask for a line of text. Gives None if the user cancels."""
    text, given = QInputDialog.getText(parent, title, question, text=current)
    return text.strip() if given else None


def ask_output(
    parent: QWidget, title: str, suggested: Path, kinds: Sequence[tuple[str, str]], replacing: bool = True
) -> Path | None:
    """Ask for a file to write. Gives None if the user cancels.

    `kinds` lists names and endings. A name typed without an ending gets that of the chosen kind.
    """
    endings = {f"{name} (*{ending})": ending for name, ending in kinds}
    dialog = QFileDialog(parent, title, str(suggested.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replacing)
    dialog.setNameFilters(list(endings))
    dialog.setDefaultSuffix(kinds[0][1])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(suggested.name + kinds[0][1])
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_inputs(parent: QWidget, title: str, folder: Path, kinds: str = "", several: bool = False) -> list[Path]:
    """Ask for one file to read, or several. Gives none if the user cancels."""
    if several:
        return list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(folder), kinds)[0]))
    path, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kinds)
    return [Path(path)] if path else []


def about(parent: QWidget) -> None:
    """Show the version, the licence and the credits."""
    from hubalign.languages.registry import DICTIONARIES

    paragraphs = [
        tr("Align a speech with its interpretation, correct the rows, and count the work."),
        tr("hubalign is under the MIT licence."),
        *(dictionary.credit for dictionary in DICTIONARIES),
        tr("Japanese is analysed with UniDic, by the UniDic Consortium. The window is made with Qt, under the LGPL."),
    ]
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    QMessageBox.about(parent, tr("About hubalign"), f"<h3>hubalign {__version__}</h3>{body}")
