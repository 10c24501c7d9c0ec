"""Telling the annotator what a correction of the speaker's transcript does to the speech's other talks."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from hubalign.gui.prompts import Dialog
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import column, name_list, plain_label
from hubalign.services.corrections import Effect

_LISTED = 12  # talks


def reach_text(effects: Sequence[Effect]) -> str:
    """Which other talks an edit has reached, for the status bar. It is empty if it reached none."""
    return tr("Also changed in: {talks}", talks=name_list([effect.name for effect in effects])) if effects else ""


class OtherTalksDialog(Dialog):
    """Asks before an edit changes other talks' confirmed rows."""

    def __init__(self, session: Session, effects: Sequence[Effect]) -> None:
        super().__init__(session.window, tr("Other talks of this speech"), tr("Change them too"))
        ordered = sorted(effects, key=lambda effect: -effect.unconfirmed)
        lines = [f"• {_effect_text(effect)}" for effect in ordered[:_LISTED]]
        if len(ordered) > _LISTED:
            lines.append(tr("and {count} more", count=len(ordered) - _LISTED))
        about = tr("The talks of a speech share the speaker's transcript, so this also changes confirmed rows in:")
        self.text = plain_label("\n".join([about, "", *lines]), wrap=True)
        self.always = QCheckBox(tr("In this talk, ask again only if a confirmation would be lost"))
        self.always.setChecked(True)
        column(self.text, self.always, self.buttons, on=self, margin=None).setSpacing(12)
        self.setMinimumWidth(520)
        self.ok.setFocus()


class CorrectionConsent:
    """Asks on behalf of `Editor.ask`, and remembers the talks in which the annotator has agreed for good."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._agreed: set[str] = set()

    def ask(self, effects: Sequence[Effect]) -> bool:
        """Whether the annotator agrees to these changes of confirmed rows."""
        version = self._session.talk.version
        if version in self._agreed and not any(effect.unconfirmed for effect in effects):
            return True
        dialog = OtherTalksDialog(self._session, effects)
        if not dialog.ask():
            return False
        if dialog.always.isChecked():
            self._agreed.add(version)
        else:
            self._agreed.discard(version)
        self._session.check_file()  # the question may have stood for long
        return True


def _effect_text(effect: Effect) -> str:
    if effect.unconfirmed:
        return tr("{talk}: rows that must be confirmed again: {count}", talk=effect.name, count=effect.unconfirmed)
    return tr(
        "{talk}: rows that keep their words and stay confirmed: {count}", talk=effect.name, count=effect.regrouped
    )
