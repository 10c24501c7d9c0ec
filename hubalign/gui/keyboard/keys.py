"""The actions as Qt objects, with the keys that the user has given them."""

from collections.abc import Callable

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from hubalign.gui.actions import ACTIONS, Action, Needs
from hubalign.gui.translation import tr

_NATIVE = QKeySequence.SequenceFormat.NativeText
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class KeyBindings:
    """A `QAction` for each action, by name, with its keys."""

    def __init__(self, window: QWidget, table: QWidget, settings: QSettings, run: Callable[[Action], None]) -> None:
        self._settings = settings
        self.commands = {name: QAction(tr(action.text), window) for name, action in ACTIONS.items()}
        for name, command in self.commands.items():
            command.triggered.connect(lambda _=False, name=name: run(ACTIONS[name]))
            command.setAutoRepeat(ACTIONS[name].repeats)
            (table if ACTIONS[name].needs else window).addAction(command)
            self._bind(name)

    def text(self, name: str) -> str:
        """An action's keys as the system spells them."""
        return ", ".join(key.toString(_NATIVE) for key in self.commands[name].shortcuts())

    def holder(self, key: QKeySequence) -> str | None:
        """The name of the action that has this key, if any."""
        return next((name for name, command in self.commands.items() if key in command.shortcuts()), None)

    def rebind(self, name: str, key: QKeySequence) -> None:
        """Give an action this key alone.

        The action that had the key loses it. An empty key leaves this one with none.
        """
        if other := self.holder(key):
            self._store(other, [each for each in self.commands[other].shortcuts() if each != key])
        self._store(name, [] if key.isEmpty() else [key])

    def reset(self) -> None:
        """Give every action its usual keys again."""
        self._settings.remove("keys")
        for name in self.commands:
            self._bind(name)

    def _store(self, name: str, keys: list[QKeySequence]) -> None:
        self._settings.setValue(f"keys/{name}", QKeySequence.listToString(keys))
        self._bind(name)

    def _bind(self, name: str) -> None:
        """A key without Ctrl or Alt works only in the table, so that it can be typed everywhere else."""
        action, command = ACTIONS[name], self.commands[name]
        spelt = str(self._settings.value(f"keys/{name}", action.keys))
        command.setShortcuts(keys := QKeySequence.listFromString(spelt) if spelt else [])
        plain = any(not key[0].keyboardModifiers() & _COMMAND for key in keys)  # type: ignore[index]
        local = plain and action.needs > Needs.NOTHING
        command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut if local else Qt.ShortcutContext.WindowShortcut)
        command.setIconText(
            tr(action.button or action.text) + "".join(f" ({key.toString(_NATIVE)})" for key in keys[:1])
        )
        command.setToolTip(f"{tr(action.text)}  {self.text(name)}".strip())
