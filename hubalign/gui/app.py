"""Starting the application."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from hubalign.gui import translation
from hubalign.gui.look import theme
from hubalign.gui.window import Window
from hubalign.storage import backups


class Application:
    """Holds the window, and makes a new one when the language changes."""

    def __init__(self, app: QApplication, settings: QSettings, data: Path) -> None:
        self._app, self._settings, self._data = app, settings, data
        self.window = self._opened()

    def unexpected(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Report an error that nothing caught, as `sys.excepthook`."""
        if sys.stderr:  # a launcher gives none
            traceback.print_exception(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            self.window.close()
        else:
            QTimer.singleShot(0, self.window, lambda: self.window.workspace.recovery_commands.explain(error))

    def _opened(self) -> Window:
        translation.install(self._app, str(self._settings.value("language", "")))
        window = Window(self._settings, self._data)
        window.workspace.appearance.language_changed.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _reopen(self) -> None:
        old, project = self.window, self.window.session.project
        self._app.setQuitOnLastWindowClosed(False)
        old.close()
        old.deleteLater()
        self.window = self._opened()
        self._app.setQuitOnLastWindowClosed(True)
        self.window.begin(project.path if project else None)


def start(project: Path | None, demo: bool) -> QApplication:
    """Make the application and its window. The project or the demo opens once the event loop runs."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("hubalign")
    theme.install(app)
    settings = QSettings(
        str(platformdirs.user_config_path("hubalign", False) / "settings.ini"), QSettings.Format.IniFormat
    )
    application = Application(app, settings, backups.data_folder())
    sys.excepthook = application.unexpected
    QTimer.singleShot(0, lambda: application.window.begin(project, demo))
    return app
