"""The interface's language. `scripts/translations.py` gathers the texts."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from hubalign import RESOURCES
from hubalign.model import FileError

CONTEXT = "hubalign"


def tr(text: str, /, **values: object) -> str:
    translated = QCoreApplication.translate(CONTEXT, text)
    return translated.format(**values) if values else translated


def later(text: str) -> str:
    """Marks a text that is translated where it is shown."""
    return text


def install(app: QCoreApplication, language: str) -> None:
    """With no language given, the system's is taken."""
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.setParent(None)
    language = language or QLocale.system().uiLanguages()[0][:2]
    qt = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((f"qtbase_{language}", qt), (language, str(RESOURCES / "translations"))):
        if (translator := QTranslator(app)).load(name, folder):
            app.installTranslator(translator)


def language_name(code: str) -> str:
    return {"ja": tr("Japanese"), "en": tr("English"), "und": tr("unknown language")}.get(code, code)


def message(error: BaseException) -> str:
    return str(FileError(error.path, tr(error.cause), error.place)) if isinstance(error, FileError) else tr(str(error))
