"""The effort report, and the comparison of aligners."""

from collections.abc import Callable
from datetime import date
from html import escape
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QApplication, QCheckBox, QDateEdit, QDialogButtonBox, QFileDialog, QPushButton, QSpinBox

from hubalign import report
from hubalign.gui.prompts import Dialog, ask_output
from hubalign.gui.session import Session
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import HtmlView, button, column, named, plain_label, row
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import Task, task
from hubalign.report.activity import idle_limit
from hubalign.storage import settings

R = TypeVar("R")


class _PageDialog(Dialog):
    """A page that is computed in a process of its own, which ends with the dialog."""

    counts_as_work = False

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session.window, title)
        session.store_activity()
        self.session, self.project, self.worker = session, session.opened.path, Worker(self)
        self.page, self.state = HtmlView(title), plain_label()
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.page.setPalette(QPalette(Qt.GlobalColor.white))  # the figures are drawn for paper
        self.state.setMinimumWidth(1)
        self.finished.connect(self.worker.cancel)
        self.resize(1000, 660)

    def add_button(self, text: str, pressed: Callable[[], object]) -> QPushButton:
        self.buttons.addButton(made := button(text, pressed), QDialogButtonBox.ButtonRole.ActionRole)
        return made

    def compute(self, work: Task[R], done: Callable[[R], object]) -> None:
        self.state.setText(tr("Starting…"))
        job = Job(
            work,
            done,
            lambda error: self.page.show_hint(message(error)),
            stopped=self.state.clear,
        )
        self.worker.start(
            job._replace(progressed=lambda doing, share: self.state.setText(f"{tr(doing)} {share:.0%}")), latest=True
        )


class ReportDialog(_PageDialog):
    """Shows the effort report for a period, and exports it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Effort report"))
        today = QDate.currentDate()
        self.limits = QCheckBox(tr("From")), QCheckBox(tr("Until"))
        self.dates = [QDateEdit(day) for day in (today.addMonths(-1), today)]
        for limit, field in zip(self.limits, self.dates, strict=True):
            field.setDisplayFormat("yyyy-MM-dd")
            field.setCalendarPopup(True)
            field.setEnabled(False)
            field.setAccessibleName(limit.text())
            limit.toggled.connect(field.setEnabled)
            limit.toggled.connect(self._compute)
            field.dateChanged.connect(self._compute)
        self.export = self.add_button(tr("Export…"), self._export)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        self.export.setDefault(True)
        self.export_log = self.add_button(tr("Export the raw log…"), self._export_log)
        idle_name = tr("A pause counts as work for up to")
        self.idle = named(QSpinBox(minimum=0, maximum=8 * 3600, singleStep=30, suffix=" s"), idle_name)
        self.idle.setKeyboardTracking(False)
        self.idle.setToolTip(tr("The limit is stored in the project, and holds for all of its reports."))
        self.idle.setValue(round(idle_limit(session.opened, None)))
        self.idle.valueChanged.connect(self._set_idle_limit)
        period = self.limits[0], self.dates[0], self.limits[1], self.dates[1]
        top = row(*period, plain_label(f"    {idle_name}"), self.idle, self.state)
        top.setStretch(top.count() - 1, 1)
        column(top, self.page, self.buttons, on=self, margin=None)
        self.page.setFocus()
        self._compute()

    @property
    def _period(self) -> tuple[date | None, date | None]:
        days = (date(day.year(), day.month(), day.day()) for day in (field.date() for field in self.dates))
        since, until = (day if limit.isChecked() else None for day, limit in zip(days, self.limits, strict=True))
        return since, until

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter in the limit's field take the number, and not start an export."""
        if not (self.idle.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _set_idle_limit(self, seconds: int) -> None:
        with self.session.guarded():
            self.session.check_file()
            settings.set_idle_seconds(self.session.opened, seconds)
            self._compute()

    def _compute(self) -> None:
        def show(made: tuple[str, dict[str, bytes]]) -> None:
            html, self.page.images = made
            self.page.show_html("")  # which drops the old figures
            self.page.show_html(html)

        self.compute(task(report.preview, self.project, *self._period), done=show)

    def _export(self) -> None:
        kinds = [(tr("Web page"), ".html"), (tr("Excel workbook"), ".xlsx"), (tr("comma-separated table"), ".csv")]
        self._write("effort", kinds, lambda path: task(report.export_report, self.project, path, *self._period))

    def _export_log(self) -> None:
        self._write(
            "log", [(tr("comma-separated table"), ".csv")], lambda path: task(report.export_log, self.project, path)
        )

    def _write(self, name: str, kinds: list[tuple[str, str]], task_for: Callable[[Path], Task[None]]) -> None:
        if path := ask_output(self, self.windowTitle(), self.session.folder / f"{self.project.stem}-{name}", kinds):
            job = self.session.job(
                task_for(path),
                done=lambda _: self.state.setText(tr("Exported to {path}", path=path)),
            )
            with self.session.guarded():
                self.session.wait_for(job, self)


class AlignersDialog(_PageDialog):
    """Shows the work that each aligner would have left."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Compare aligners"))
        self.lines: list[list[str]] = []
        self._others: dict[str, Path] = {}
        self.add = self.add_button(tr("Add another tool's folder…"), self._add)
        self.copy = self.add_button(tr("Copy the table"), lambda: QApplication.clipboard().setText(self._text()))
        about = plain_label(tr("The work that each aligner would have left in the project's corrected talks."))
        column(about, self.page, self.state, self.buttons, on=self, margin=None)
        self.resize(1100, 400)
        self._compute()

    def _add(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.add.text(), str(self.session.folder)):
            self._compute({**self._others, Path(folder).name: Path(folder)})

    def _compute(self, others: dict[str, Path] | None = None) -> None:
        def show(lines: list[list[str]]) -> None:
            self.lines, self._others = lines, others or {}
            rows = []
            for number, line in enumerate(lines):
                tag = "td" if number else "th"
                rows.append("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in line))
            table = '<table border="1" cellpadding="5" style="border-collapse:collapse">'
            self.page.show_html(f"{table}<tr>{'</tr><tr>'.join(rows)}</tr></table>")

        self.compute(task(report.compare_aligners, self.project, others or {}), done=show)

    def _text(self) -> str:
        return "\n".join("\t".join(line) for line in self.lines)
