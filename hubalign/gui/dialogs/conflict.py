"""Choosing between decisions or corrections that a merge has brought into conflict."""

from difflib import SequenceMatcher
from html import escape

from PySide6.QtWidgets import QWidget

from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.translation import tr
from hubalign.gui.widgets import HtmlView, faint, marked, plain_label
from hubalign.services.teams import Conflict
from hubalign.services.teams.manager import SOURCE_TEXT
from hubalign.storage.decisions import Decision, Topic


class ConflictDialog(Picker):
    """Asks which choice of one conflict holds."""

    def __init__(self, parent: QWidget, conflict: Conflict, number: int, total: int) -> None:
        question = tr("Which wording holds?") if conflict.topic == SOURCE_TEXT else tr("Which decision holds?")
        lines = [(_choice_text(conflict, choice), _who(choice)) for choice in conflict.choices]
        super().__init__(parent, f"{question} {number}/{total}", lines)
        self.body.insertWidget(0, plain_label(f"{tr(conflict.topic)}: {conflict.about}", wrap=True))
        self.wordings = HtmlView(question)
        self.body.insertWidget(1, self.wordings, 2)
        self.wordings.setVisible(conflict.topic == SOURCE_TEXT)
        if conflict.topic == SOURCE_TEXT:  # a line of the list may end before the difference
            self._show_wordings(conflict.choices)
            self.list.setMaximumHeight((len(lines) + 2) * self.fontMetrics().height())

    def _show_wordings(self, choices: list[Decision]) -> None:
        paragraphs = []
        for number, choice in enumerate(choices):
            text, rival = str(choice.value), str(choices[number - 1].value)
            steps = SequenceMatcher(None, rival, text, autojunk=False).get_opcodes()
            differing = [(start, stop) for tag, _, _, start, stop in steps if tag != "equal"]
            who = faint(escape(_who(choice)), self.palette())
            paragraphs.append(f"<p>{who}<br>{marked(text, differing, self.palette()) or '—'}</p>")
        self.wordings.show_html("".join(paragraphs))


def _choice_text(conflict: Conflict, choice: Decision) -> str:
    """Statuses and verdicts are the program's words. Any other value is the user's, and is not translated."""
    if choice.value in (None, ""):
        return "—"
    if isinstance(choice.value, bool):
        return tr("yes") if choice.value else tr("no")
    return tr(str(choice.value)) if conflict.topic in (Topic.STATUS, Topic.PAIR) else str(choice.value)


def _who(choice: Decision) -> str:
    return ", ".join(filter(None, (choice.annotator, choice.time[:10])))
