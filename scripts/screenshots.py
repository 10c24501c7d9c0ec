"""Take the guide's screenshots of the demo talk, in each language. It needs a screen, such as Xvfb's, and espeak-ng."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hubalign.align import align
from hubalign.formats import read_pair
from hubalign.gui.app import Application
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.reports import ReportDialog
from hubalign.gui.look import theme
from hubalign.model import Recording, Side
from hubalign.services import talks
from hubalign.services.files.imports import DEMO, DEMO_FILES
from hubalign.storage.project import Project
from hubalign.text import tags
from scripts import speech

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def _project(folder: Path) -> Path:
    demo = read_pair(*DEMO_FILES)
    said = ([s._replace(text=tags.plain(s.text)) for s in demo.on(side).sentences] for side in Side)
    sound = speech.write(folder / "demo.wav", *(speech.track(each, 200) for each in said))
    source, target = (replace(demo.on(side), recording=Recording(str(sound), int(side))) for side in Side)
    talk = replace(demo, source=source, target=target, offset=0).with_links(align(demo).links)
    with Project(folder / "demo.hubalign", create=True) as project:
        talks.add(project, [talks.NewTalk(DEMO.sources[0].name, talk, "timed")], "")
    return project.path


def _take(app: QApplication, language: str, folder: Path) -> None:
    def save(widget: QWidget, name: str, ready: Callable[[], object]) -> None:
        widget.show()
        while not ready():
            QTest.qWait(100)
        QTest.qWait(500)
        (IMAGES / language).mkdir(parents=True, exist_ok=True)
        widget.grab().save(str(IMAGES / language / f"{name}.png"), quality=0)

    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("annotator", "A")
    settings.setValue("language", language)
    window = Application(app, settings, folder).window
    window.begin(_project(folder))
    window.workspace.panels.toggle(window.workspace.interpreters)
    window.commands["doubtful"].trigger()
    window.workspace.view.go(window.workspace.view.cursor_at.row - 1, Side.SOURCE)
    window.commands["confirm_above"].trigger()
    window.commands["next_list"].trigger()
    save(
        window,
        "window",
        lambda: (
            window.workspace.lexicon.shown
            and window.workspace.alternatives.offered
            and window.workspace.timeline.tracks[1].peaks
        ),
    )
    importing = ImportDialog(window.session)
    for side in Side:
        importing.one.paths[side].setText(str(DEMO_FILES[side]))

    def read() -> bool:
        """The paths of this computer give way to the files' names."""
        if not importing.ok.isEnabled():
            return False
        for field in (*importing.one.paths, importing.project):
            field.blockSignals(True)
            field.setText(Path(field.text()).name)
        return True

    save(importing, "import", read)
    importing.reject()
    report = ReportDialog(window.session)
    save(report, "report", lambda: report.page.images)
    report.reject()
    window.close()


def main() -> None:
    """Write the screenshots into the guide's folder."""
    app = QApplication([])
    theme.install(app)
    for language in ("en", "ja"):
        with TemporaryDirectory() as folder:
            _take(app, language, Path(folder))


if __name__ == "__main__":
    main()
