"""Choosing what to export, and in which format."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from hubalign.formats import ExportOptions, registry
from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import tr
from hubalign.gui.widgets import combo_box, plain_label


def listed(things: list[str]) -> str:
    """The things as one translated list."""
    return tr(", ").join(map(tr, things))


class ExportDialog(Dialog):
    """Asks for the format and the options of an export."""

    def __init__(self, parent: QWidget, last: str) -> None:
        super().__init__(parent, tr("Export talks"), tr("Export…"))
        self.talks = combo_box(tr("Talks"), [(tr("This talk"), False), (tr("All talks"), True)])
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
