"""Choosing what to export, and in which format."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from hubalign.formats import ExportOptions, registry
from hubalign.gui.dialogs.common import Dialog
from hubalign.gui.translating import tr
from hubalign.gui.widgets import choices, plain_label


def listed(things: list[str]) -> str:
    return tr(", ").join(map(tr, things))


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, last: str) -> None:
        super().__init__(parent, tr("Export talks"), tr("Export…"))
        self.talks = choices(tr("Talks"), [(tr("This talk"), False), (tr("All talks"), True)])
        self.format = choices(tr("Format"), [(f"{tr(x.name)} ({x.endings[0]})", x.key) for x in registry.WRITABLE])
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
    def export(self) -> ExportOptions:
        return ExportOptions(self.format.currentData(), self.strip.isChecked(), self.confirmed.isChecked())

    def _describe(self) -> None:
        lacking = registry.BY_KEY[self.format.currentData()].lacks
        self._lacks.setText(
            tr("This format cannot hold: {things}", things=listed(lacking))
            if lacking
            else tr("This format holds everything.")
        )
