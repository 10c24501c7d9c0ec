"""Choosing what to export, and in which format."""

from enum import Enum, auto

from PySide6.QtWidgets import QCheckBox, QFormLayout

from hubalign.formats import ExportOptions, registry
from hubalign.gui.prompts import Dialog
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import combo_box, plain_label
from hubalign.services import talks


def listed(things: list[str]) -> str:
    """The things as one translated list."""
    return tr(", ").join(map(tr, things))


class ExportScope(Enum):
    """What an export takes."""

    OPEN_VERSION = auto()
    ALL_TALKS = auto()
    """Each in the version that counts."""
    ALL_VERSIONS = auto()


class ExportDialog(Dialog):
    """Asks for the format and the options of an export."""

    counts_as_work = False

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Export talks"), tr("Export…"))
        scopes = [(tr("This talk"), ExportScope.OPEN_VERSION), (tr("All talks"), ExportScope.ALL_TALKS)]
        if len(talks.counting(session.talks.values())) < len(session.talks):
            scopes = [
                (tr("This talk, in the version that is open"), ExportScope.OPEN_VERSION),
                (tr("All talks, each in the version that counts (★)"), ExportScope.ALL_TALKS),
                (tr("All versions of all talks"), ExportScope.ALL_VERSIONS),
            ]
        self.talks, last = combo_box(tr("Talks"), scopes), str(session.settings.value("format", "xlsx"))
        formats = [(f"{tr(each.name)} ({each.endings[0]})", each.key) for each in registry.WRITABLE]
        self.format = combo_box(tr("Format"), formats)
        self.format.setCurrentIndex(max(self.format.findData(last), 0))
        self.strip = QCheckBox(tr("Strip transcription tags"))
        self.confirmed = QCheckBox(tr("Confirmed rows only"))
        self._lacks, form = plain_label(wrap=True), QFormLayout(self)
        self._lacks.setMinimumSize(420, 3 * self.fontMetrics().height())
        form.addRow(f"{tr('Format')}:", self.format)
        form.addRow(f"{tr('Talks')}:", self.talks)
        for widget in (self.strip, self.confirmed, self._lacks, self.buttons):
            form.addRow(widget)
        self.format.currentIndexChanged.connect(self._describe)
        self._describe()

    @property
    def scope(self) -> ExportScope:
        """What is to be exported."""
        return ExportScope(self.talks.currentData())

    @property
    def export(self) -> ExportOptions:
        """The chosen options."""
        return ExportOptions(self.format.currentData(), self.strip.isChecked(), self.confirmed.isChecked())

    def _describe(self) -> None:
        lacking = registry.BY_KEY[self.format.currentData()].lacks
        self._lacks.setText(
            tr("This format cannot hold: {things}", things=listed(lacking))
            if lacking
            else tr("This format holds everything.")
        )
