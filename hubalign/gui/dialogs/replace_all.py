"""Showing what replacing all hits will change, before it does."""

from hubalign.gui.prompts import Dialog
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import TextList, column, plain_label
from hubalign.model import Side
from hubalign.services.search import ReplacePlan, Rewording

_BEFORE = 24  # Latin letters shown before a hit


def excerpt(text: str, spans: list[tuple[int, int]]) -> str:
    """A text from a little before the first of some stretches, each of which is put in brackets."""
    room = _BEFORE if text.isascii() else _BEFORE // 2
    at = max(spans[0][0] - room, 0)
    parts = ["…"] if at else []
    for start, stop in spans:
        parts.append(f"{text[at:start]}【{text[start:stop]}】")
        at = stop
    return "".join(parts) + text[at:]


class ReplaceAllDialog(Dialog):
    """Lists every sentence as it is and as it will be, and asks whether to go on."""

    def __init__(self, session: Session, plan: ReplacePlan) -> None:
        super().__init__(session.window, tr("Replace all"), tr("Replace all"))
        self._session, self._rewordings = session, plan.rewordings
        self.list = TextList(tr("Changes"), (tr("Talk"), tr("Row"), tr("Now"), tr("Afterwards")), (2, 3))
        self.list.size_column(0, max((talk.name[:24] for talk in session.talks.values()), key=len))
        self.list.size_column(1, "000")
        self.list.show_lines(len(plan.rewordings), self._cells, None)
        lines = [
            tr("Sentences that will change: {count}. Undo takes it back, talk by talk.", count=len(plan.rewordings))
        ]
        if any(each.side is Side.SOURCE for each in plan.rewordings):
            lines.append(tr("A sentence of the speaker's is listed once, and changes in all talks of its speech."))
        if plan.emptied:
            lines.append(tr("Left alone, since nothing of them would stay: {count}", count=plan.emptied))
        self.summary = plain_label("\n".join(lines), wrap=True)
        column(self.summary, self.list, self.buttons, on=self, margin=None)
        self.ok.setFocus()
        self.resize(1000, 460)

    def _cells(self, line: int) -> tuple[str, ...]:
        rewording = self._rewordings[line]
        talk = self._session.talks.get(rewording.talk)
        return (
            talk.name if talk else "",
            str(rewording.row + 1),
            excerpt(rewording.old, [each.span for each in rewording.substitutions]),
            excerpt(rewording.new, _new_spans(rewording)),
        )


def _new_spans(rewording: Rewording) -> list[tuple[int, int]]:
    spans, shift = [], 0
    for (start, _), old, new in rewording.substitutions:
        spans.append((start + shift, start + shift + len(new)))
        shift += len(new) - len(old)
    return spans
