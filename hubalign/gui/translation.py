"""The interface's language. `scripts/translations.py` gathers the texts."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from hubalign import RESOURCES
from hubalign.model import FileError

CONTEXT = "hubalign"


def tr(text: str, /, **values: object) -> str:
    """A text in the interface's language, with the values put in its fields."""
    translated = QCoreApplication.translate(CONTEXT, text)
    return translated.format(**values) if values else translated


def tr_noop(text: str) -> str:
    """Mark a text for translation, but leave it as it is until it is shown."""
    return text


def install(app: QCoreApplication, language: str) -> None:
    """Load a language's translations, and Qt's own. With no language given, the system's is taken."""
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.setParent(None)
    language = language or QLocale.system().uiLanguages()[0][:2]
    qt = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((f"qtbase_{language}", qt), (language, str(RESOURCES / "translations"))):
        if (translator := QTranslator(app)).load(name, folder):
            app.installTranslator(translator)


def language_name(code: str) -> str:
    """A language's name, or its code if it has none here."""
    return {"ja": tr("Japanese"), "en": tr("English"), "und": tr("unknown language")}.get(code, code)


def message(error: BaseException) -> str:
    """An error's message in the interface's language."""
    return str(FileError(error.path, tr(error.cause), error.place)) if isinstance(error, FileError) else tr(str(error))
