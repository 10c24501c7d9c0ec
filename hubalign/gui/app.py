"""Starting the application."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from hubalign.gui import dialogs, theme
from hubalign.gui.window import Window


def run(project: Path | None, demo: bool) -> None:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("hubalign")
    theme.install(app)
    settings = QSettings(
        str(platformdirs.user_config_path("hubalign", False) / "settings.ini"), QSettings.Format.IniFormat
    )
    window = Window(settings, platformdirs.user_data_path("hubalign", False) / "demo.hubalign")

    def unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            dialogs.show_error(window, error)

    sys.excepthook = unexpected
    window.show()
    QTimer.singleShot(0, lambda: window.files.begin(project, demo))
    app.exec()
