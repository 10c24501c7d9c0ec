"""Getting a bilingual dictionary that was not installed with hubalign, or a newer edition of it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from hubalign.gui import prompts
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import button, column, plain_label
from hubalign.jobs import task
from hubalign.languages.dictionaries import installation
from hubalign.languages.dictionaries.dictionary import Dictionary
from hubalign.languages.registry import DICTIONARIES, dictionary_between


class DictionaryDialog(prompts.Dialog):
    """Asks whether to download a dictionary, or to take it from a file."""

    counts_as_work = False

    def __init__(self, session: Session, dictionary: Dictionary) -> None:
        super().__init__(session.window, tr("Dictionary"), tr("Download"))
        self.from_file = False
        if dictionary.installed:
            state = tr("The dictionary in use is {title}. A newer edition can take its place.", title=dictionary.title)
        else:
            state = tr(
                "The dictionary {name} is not installed, so alignments and word pairs are less accurate. "
                "You can also get it later, from the Lexicon menu.",
                name=dictionary.name,
            )
        origin = tr("It is free, and is downloaded from {url}", url=dictionary.url)
        self.text = plain_label(f"{state}\n\n{origin}\n\n{dictionary.credit}", wrap=True)
        self.choose = button(tr("Use a downloaded file…"), self._choose)
        self.buttons.addButton(self.choose, QDialogButtonBox.ButtonRole.ActionRole)
        column(self.text, self.buttons, on=self, margin=None).setSpacing(12)
        self.setMinimumWidth(560)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setDefault(True)  # a stray Enter downloads nothing

    def _choose(self) -> None:
        self.from_file = True
        self.accept()


class DictionaryCommands:
    """Adds a dictionary, and says once that a talk's languages lack theirs."""

    def __init__(self, session: Session, on_added: Callable[[], object]) -> None:
        self._session, self._on_added = session, on_added
        self._timer = QTimer(session, singleShot=True, interval=300)  # after the talk has been drawn
        self._timer.timeout.connect(self._tell_if_missing)
        session.talk_changed.connect(self._timer.start)

    def add(self, dictionary: Dictionary = DICTIONARIES[0]) -> None:
        """Ask where to get a dictionary from, and use it from now on."""
        session, dialog = self._session, DictionaryDialog(self._session, dictionary)
        if not dialog.ask():
            return
        if not dialog.from_file:
            adding = task(installation.fetch_dictionary, dictionary.name, dictionary.url)
        elif paths := prompts.ask_inputs(session.window, tr("Dictionary"), session.folder):
            adding = task(installation.add_dictionary, paths[0], dictionary.name)
        else:
            return
        session.wait_for(session.job(adding, done=self._added))

    def _added(self, title: str) -> None:
        self._on_added()
        text = tr("{title} is in use. Realign the unconfirmed rows of earlier talks to profit from it.", title=title)
        prompts.tell(self._session.window, text)

    def _tell_if_missing(self) -> None:
        session = self._session
        if session.editor is None:
            return
        dictionary = dictionary_between(session.editor.bitext.source.language, session.editor.bitext.target.language)
        if dictionary is None or session.settings.contains(told := f"told/{dictionary.name}") or dictionary.installed:
            return
        if QApplication.activeModalWidget():
            self._timer.start()
            return
        session.settings.setValue(told, True)
        with session.guarded():
            self.add(dictionary)
