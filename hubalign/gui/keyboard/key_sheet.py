"""The sheet of keys, where they can also be changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QKeySequenceEdit, QWidget

from hubalign.gui.actions import ACTIONS
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.keyboard.keys import KeyBindings
from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import tr
from hubalign.gui.widgets import button, column, named, plain_label

_MOVING = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End}


def lines(keys: KeyBindings, names: list[str]) -> list[tuple[str, str]]:
    """The text and the keys of each of these actions."""
    return [(tr(ACTIONS[name].text), keys.text(name)) for name in names]


class KeySheet(Picker):
    """Lists every action with its keys."""

    def __init__(self, parent: QWidget, keys: KeyBindings) -> None:
        super().__init__(parent, tr("Keys"), lines(keys, list(ACTIONS)))
        self._keys = keys
        self.body.insertWidget(
            0,
            plain_label(
                tr(
                    "The arrow keys move the cursor. With Shift they select sentences, and across the sides whole rows."
                ),
                wrap=True,
            ),
        )
        self.ok.setText(tr("Change the key…"))
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText(tr("Close"))
        self.reset = button(tr("Reset all"), self._reset)
        self.buttons.addButton(self.reset, QDialogButtonBox.ButtonRole.ResetRole)
        self.resize(640, 640)

    def accept(self) -> None:
        """Ask for the chosen action's new key, and stay open."""
        if self.chosen is not None:
            name = list(ACTIONS)[self.chosen]
            dialog = KeyDialog(self, self._keys, name)
            if dialog.ask():
                self._keys.rebind(name, dialog.key.keySequence())
                self._refill()

    def _reset(self) -> None:
        self._keys.reset()
        self._refill()

    def _refill(self) -> None:
        line, self.lines = self.list.line, lines(self._keys, list(ACTIONS))
        self.fill()
        self.list.select(line or 0)


class KeyDialog(Dialog):
    """Asks for an action's key."""

    def __init__(self, parent: QWidget, keys: KeyBindings, name: str) -> None:
        super().__init__(parent, tr(ACTIONS[name].text), tr("Set"))
        self._keys, self._name = keys, name
        self.key = named(QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True), tr("Keys"))
        self.remark = plain_label(tr("Press the new key. With none, the action has no key."), wrap=True)
        column(self.remark, self.key, self.buttons, on=self, margin=None)
        self.key.keySequenceChanged.connect(self._pressed)
        self.key.setFocus()

    def _pressed(self) -> None:
        key = self.key.keySequence()
        if key.isEmpty():
            return
        other, pressed = self._keys.holder(key), key[0]  # type: ignore[index]
        moving = pressed.key() in _MOVING and not pressed.keyboardModifiers() & ~Qt.KeyboardModifier.ShiftModifier
        self.ok.setEnabled(not moving)
        if moving:
            self.remark.setText(tr("That key moves the cursor."))
        else:
            self.remark.setText(
                tr("“{action}” will lose this key.", action=tr(ACTIONS[other].text))
                if other and other != self._name
                else ""
            )
            self.ok.setFocus()
