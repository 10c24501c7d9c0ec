"""Choosing what to import, and into which project. The files are read in the background as they are named."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QTabWidget

from hubalign.formats import ReadOptions
from hubalign.formats.pairing import file_pairing
from hubalign.formats.selection.tier_selection import Unclear
from hubalign.gui.dialogs.import_many import ManyTalksPage
from hubalign.gui.dialogs.import_one import OneTalkPage
from hubalign.gui.prompts import Dialog
from hubalign.gui.session import Session
from hubalign.gui.table.model import side_name
from hubalign.gui.translation import language_name, message, tr
from hubalign.gui.widgets import HtmlView, PathField, combo_box, plain_label, row
from hubalign.gui.worker import Job
from hubalign.jobs import Task, task
from hubalign.languages import DICTIONARY_PAIR
from hubalign.model import FileError, Side
from hubalign.model.methods import METHODS
from hubalign.services.files import import_preview
from hubalign.services.files.batch_alignment import AlignOptions
from hubalign.services.files.import_preview import Preview, SidePreview
from hubalign.storage.project import ENDING


class ImportDialog(Dialog):
    """Asks for the talks to import, how to align them, and the project to add them to."""

    counts_as_work = False

    def __init__(self, session: Session, paths: Sequence[Path] = ()) -> None:
        super().__init__(session.window, tr("Import talks"), tr("Import"))
        self._session, self._asked, self._ready = session, 0, False
        self.one, self.many, self.pages = OneTalkPage(session.folder), ManyTalksPage(session.folder), QTabWidget()
        self.pages.addTab(self.one, tr("One talk"))
        self.pages.addTab(self.many, tr("A folder of talks"))
        self.languages = [self._language_box(side) for side in Side]
        encodings = ((name, name) for name in import_preview.ENCODINGS)
        self.encoding = combo_box(tr("Encoding:"), [(tr("Detect"), None), *encodings])
        self.remarks = HtmlView(tr("Warnings"))
        self.remarks.setFixedHeight(4 * self.fontMetrics().height())
        self.remarks.hide()
        methods = ((f"{name}: {tr(meaning)}", name) for name, meaning in METHODS.items())
        self.method = combo_box(
            tr("Method"), [(tr("Automatic: timed where there are times, else lexical"), None), *methods]
        )
        self.presegmented = QCheckBox(tr("Keep the files' own lines or units as sentences"))
        self.corrected = QCheckBox(tr("The files' links are finished work"))
        self.project = PathField(tr("Project:"), tr("A new or existing project file"), self._choose_project)
        self.project.setText(str(session.own_project or ""))
        self.project.setModified(session.own_project is not None)
        self.state = plain_label(wrap=True)
        form = QFormLayout(self)
        form.addRow(self.pages)
        form.addRow(self.state)
        form.addRow(self.remarks)
        languages = self.languages[0], plain_label("→"), self.languages[1]
        form.addRow(tr("Languages:"), row(*languages, None, plain_label(tr("Encoding:")), self.encoding))
        form.addRow(f"{tr('Method')}:", self.method)
        form.addRow("", row(self.presegmented, self.corrected, None))
        form.addRow(tr("Project:"), self.project.with_button)
        form.addRow(self.buttons)
        self.resize(900, 620)
        self._read_timer = QTimer(self, singleShot=True, interval=250)
        self._read_timer.timeout.connect(self._read)
        self.finished.connect(self._read_timer.stop)
        for signal in (self.one.changed, self.many.changed, self.pages.currentChanged, self.presegmented.toggled):
            signal.connect(self._changed)
        self.encoding.currentIndexChanged.connect(self._changed)
        self.many.swapped.connect(self._swap_languages)
        self.many.speaker_chosen.connect(lambda code: self.languages[0].setCurrentText(language_name(code)))
        for signal in (self.many.ticked, self.project.textChanged):
            signal.connect(self._enable)
        self._take(paths)

    @property
    def project_path(self) -> Path:
        """The project's file, with its ending."""
        path = self.project.path or Path()
        return path if path.suffix.lower() == ENDING else Path(f"{path}{ENDING}")

    @property
    def found(self) -> file_pairing.FoundTalks:
        """The talks to import."""
        return file_pairing.FoundTalks(
            self.many.sources if self.pages.currentIndex() else list(filter(None, [self.one.source])), [], []
        )

    @property
    def options(self) -> AlignOptions:
        """How the talks are to be read and aligned."""
        source, target = map(_language, self.languages)
        tiers = ([], []) if self.pages.currentIndex() else self.one.chosen_tiers
        choice = ReadOptions(
            source,
            target,
            source_tiers=tuple(tiers[Side.SOURCE]),
            target_tiers=tuple(tiers[Side.TARGET]),
            presegmented=self.presegmented.isChecked(),
            encoding=self.encoding.currentData(),
        )
        return AlignOptions(
            self.method.currentData(), choice, self.corrected.isChecked() and self.corrected.isEnabled()
        )

    def _language_box(self, side: Side) -> QComboBox:
        box = combo_box(
            side_name(side), [(tr("Detect"), None), *((language_name(code), code) for code in DICTIONARY_PAIR)]
        )
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setToolTip(tr("For another language, type its code, such as de."))
        box.currentTextChanged.connect(self._changed)
        return box

    def _swap_languages(self) -> None:
        """The files are not read again, which would undo the pairing and the ticks."""
        for box, text in zip(self.languages, [box.currentText() for box in reversed(self.languages)], strict=True):
            with QSignalBlocker(box):
                box.setCurrentText(text)

    def _take(self, paths: Sequence[Path]) -> None:
        """Dropped files come in any order, so they are paired like those of a folder."""
        if len(paths) == 1 and not paths[0].is_dir():
            self.one.paths[0].setText(str(paths[0]))
        elif paths:
            self.many.dropped = list(paths)
            self.many.folder.setText(str(paths[0]) if len(paths) == 1 else "")
            self.pages.setCurrentIndex(1)
        (self.many.folder if self.pages.currentIndex() else self.one.paths[0]).setFocus()
        self._changed()

    def _changed(self) -> None:
        self._asked, self._ready = self._asked + 1, False
        first = next(iter(self.many.paths), None) if self.pages.currentIndex() else self.one.paths[0].path
        if first and not self.project.isModified():
            self.project.setText(str(first.parent / f"talks{ENDING}"))
        self._enable()
        self._read_timer.start()

    def _read(self) -> None:
        asked, many = self._asked, bool(self.pages.currentIndex())

        def show(read: Preview | file_pairing.FoundTalks | Exception) -> None:
            if asked == self._asked and self.isVisible():
                self._show(read)
                self._enable()

        reading: Task[Preview | file_pairing.FoundTalks] | None = None
        if many and self.many.paths:
            reading = task(file_pairing.by_name, self.many.paths, self.options.choice)
        elif not many and self.one.source:
            reading = task(import_preview.preview, self.one.source, self.options.choice)
        self.state.setText(f"{tr('Reading')}…" if reading else "")
        if reading:
            self._session.worker.start(Job(reading, show, show), latest=True)

    def _show(self, read: Preview | file_pairing.FoundTalks | Exception) -> None:
        if isinstance(read, file_pairing.FoundTalks):
            self.many.show_found(read)
            self._show_remarks(read.notes)
            self._ready = True
            self.corrected.setEnabled(any(len(source.paths) != 2 for source in read.sources))
            unreadable = [error for error in read.failed if not isinstance(error, file_pairing.SpeakerUnclear)]
            left = len(read.unpaired) + len(unreadable)
            self.state.setText(tr("Talks: {count}. Files left over: {left}.", count=len(read.sources), left=left))
            return
        problem = read if isinstance(read, Exception) else read.problem
        for side in Side:
            self.one.show_side(side, SidePreview([]) if isinstance(read, Exception) else read.sides[side])
        self.corrected.setEnabled(isinstance(read, Preview) and read.aligned)
        self._show_remarks([f"⚠ {_warning_text(each)}" for each in read.warnings] if isinstance(read, Preview) else [])
        self._ready = problem is None
        if isinstance(problem, Unclear):
            self.state.setText(f"⚠ {tr('Tick the tiers or columns that make up each side.')}")
        elif problem:
            self.state.setText(f"⚠ {message(problem)}")
        else:
            self.state.setText(tr("The file has links, which are kept.") if self.corrected.isEnabled() else "")

    def _show_remarks(self, remarks: Sequence[str]) -> None:
        self.remarks.show_html("<br>".join(map(escape, remarks)))
        self.remarks.setVisible(bool(remarks))

    def _choose_project(self) -> str:
        adds = QFileDialog.Option.DontConfirmOverwrite  # an existing project is added to
        return QFileDialog.getSaveFileName(
            self, tr("Project:"), self.project.text(), f"hubalign (*{ENDING})", "", adds
        )[0]

    def _enable(self) -> None:
        self.ok.setEnabled(self._ready and bool(self.project.path and self.found.sources))


def _warning_text(warning: FileError) -> str:
    """The folder is left out, since the dialog shows it already."""
    return message(FileError(Path(warning.path.name), warning.cause, warning.place))


def _language(box: QComboBox) -> str | None:
    """The code of the language that was chosen or typed, or None if it is to be detected."""
    line = box.findText(box.currentText())
    code: str | None = box.itemData(line) if line >= 0 else box.currentText().strip()
    return code or None
