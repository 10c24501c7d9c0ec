"""The one table of actions, from which the menus, the toolbar, the keys and the list of keys are made."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from hubalign.gui import dialogs
from hubalign.model.edits import Direction
from hubalign.project.pairs import Verdict

if TYPE_CHECKING:
    from hubalign.gui.window import Window

UP, DOWN = Direction.UP, Direction.DOWN


class Needs(IntEnum):
    NOTHING = 0
    PROJECT = 1
    TALK = 2


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    keys: str
    """Alternatives have "; " between them. On macOS, Ctrl is the Command key."""
    run: Callable[["Window"], object]
    needs: Needs = Needs.TALK
    button: str = ""
    """Its text on the toolbar, if it is there."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return QKeySequence.listFromString(self.keys) if self.keys else []

    def key_text(self, most: int = 9) -> str:
        return " or ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.shortcuts[:most])


# A menu is a list of groups, with a line between them.
MENUS: dict[str, list[list[Action]]] = {
    "&File": [
        [
            Action("import", "Import a talk…", "Ctrl+I", lambda w: w.files.import_talk(), Needs.NOTHING),
            Action("open", "Open a project…", "Ctrl+O", lambda w: w.files.choose_project(), Needs.NOTHING),
            Action("demo", "Open the demo", "", lambda w: w.files.open_demo(), Needs.NOTHING),
        ],
        [
            Action("report", "Export the effort report…", "Ctrl+E", lambda w: w.files.export_report(), Needs.PROJECT),
            Action("export", "Export this talk…", "Ctrl+Shift+E", lambda w: w.files.export_talk()),
            Action("export_all", "Export all talks…", "", lambda w: w.files.export_talks(), Needs.PROJECT),
        ],
        [
            Action("name", "Change annotator…", "", lambda w: w.ask_name(), Needs.NOTHING),
            Action("quit", "Quit", "Ctrl+Q", lambda w: w.close(), Needs.NOTHING),
        ],
    ],
    "&Edit": [
        [
            Action("undo", "Undo", "Ctrl+Z", lambda w: w.correcting.undo(), button="Undo"),
            Action("redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y", lambda w: w.correcting.redo(), button="Redo"),
        ],
        [
            Action(
                "add_above",
                "Add missing sentence from above",
                "Q",
                lambda w: w.correcting.add(UP),
                button="Add from above",
            ),
            Action(
                "add_below",
                "Add missing sentence from below",
                "A",
                lambda w: w.correcting.add(DOWN),
                button="Add from below",
            ),
        ],
        [
            Action(
                "move_up",
                "Move sentence to the row above",
                "W; Ctrl+Up",
                lambda w: w.correcting.move(UP),
                button="Move up",
            ),
            Action(
                "move_down",
                "Move sentence to the row below",
                "S; Ctrl+Down",
                lambda w: w.correcting.move(DOWN),
                button="Move down",
            ),
            Action(
                "new_above",
                "Move sentence to a new row above",
                "Shift+W; Ctrl+Shift+Up",
                lambda w: w.correcting.move(UP, True),
            ),
            Action(
                "new_below",
                "Move sentence to a new row below",
                "Shift+S; Ctrl+Shift+Down",
                lambda w: w.correcting.move(DOWN, True),
            ),
        ],
        [
            Action("merge_below", "Merge with the row below", "M", lambda w: w.correcting.merge(DOWN), button="Merge"),
            Action("merge_above", "Merge with the row above", "Shift+M", lambda w: w.correcting.merge(UP)),
            Action("split", "Split the row at the dashed line", "D", lambda w: w.correcting.split(), button="Split"),
            Action("swap", "Swap an omission and an addition", "X", lambda w: w.correcting.swap()),
        ],
        [
            Action("confirm", "Confirm and go on", "Return; Enter", lambda w: w.correcting.confirm(), button="Confirm"),
            Action("unconfirm", "Unconfirm", "Shift+Return", lambda w: w.correcting.unconfirm()),
            Action("realign", "Realign all unconfirmed rows", "Ctrl+R", lambda w: w.correcting.realign()),
        ],
    ],
    "&Go": [
        [Action("unconfirmed", "Next unconfirmed row", "U", lambda w: w.correcting.next_unconfirmed())],
        [
            Action("next_talk", "Next talk", "Ctrl+PgDown", lambda w: w.talk_list.step(1)),
            Action("previous_talk", "Previous talk", "Ctrl+PgUp", lambda w: w.talk_list.step(-1)),
        ],
    ],
    "&Lexicon": [
        [
            Action("accept", "Accept the pair", "Y", lambda w: w.lexicon.decide(Verdict.ACCEPTED)),
            Action("reject", "Reject the pair", "N", lambda w: w.lexicon.decide(Verdict.REJECTED)),
            Action("take_back", "Take back the last decision", "Shift+Y; Shift+N", lambda w: w.lexicon.take_back()),
        ],
        [
            Action("next_pair", "Next pair", "J", lambda w: w.lexicon.step(1)),
            Action("previous_pair", "Previous pair", "K", lambda w: w.lexicon.step(-1)),
            Action("next_list", "Next list: this row, all, kept", "L", lambda w: w.lexicon.next_list()),
        ],
        [
            Action("extract", "Find pairs again", "", lambda w: w.extraction.start(), Needs.PROJECT),
            Action("add_text", "Add monolingual text…", "", lambda w: w.files.add_texts(), Needs.PROJECT),
            Action("remove_text", "Remove monolingual text…", "", lambda w: w.files.remove_text(), Needs.PROJECT),
        ],
    ],
    "&Help": [
        [
            Action("keys", "Keys", "F1", lambda w: w.show_keys(), Needs.NOTHING),
            Action("about", "About hubalign", "", dialogs.about, Needs.NOTHING),
        ]
    ],
}
ACTIONS = {action.name: action for groups in MENUS.values() for group in groups for action in group}


def keys_page() -> str:
    lines = ["<p>The arrow keys go from sentence to sentence and from side to side.</p><table cellpadding=2>"]
    for menu, groups in MENUS.items():
        lines.append(f"<tr><td colspan=2><h4>{menu.replace('&', '')}</h4></td></tr>")
        keyed = (action for group in groups for action in group if action.keys)
        lines += [f"<tr><td>{action.text}&emsp;</td><td>{escape(action.key_text())}</td></tr>" for action in keyed]
    return "".join(lines) + "</table>"
