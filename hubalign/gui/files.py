"""The window's commands on files: opening, importing and exporting."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog

from hubalign.formats import Export, pairing, write_bitext
from hubalign.formats.files import file_name, make_folder
from hubalign.gui import dialogs
from hubalign.gui.import_dialog import ImportDialog
from hubalign.model.edits import NothingToDo
from hubalign.project import Project, exporting, importing, pairs
from hubalign.project.aligning import Outcome
from hubalign.project.store import ENDING
from hubalign.report import export_report

if TYPE_CHECKING:
    from hubalign.gui.window import Window


class Files:
    def __init__(self, window: "Window", demo: Path) -> None:
        self._window, self._demo = window, demo

    def begin(self, project: Path | None, demo: bool) -> None:
        """Open what was asked for, or else the project that was open last."""
        window, last = self._window, Path(str(self._window.settings.value("project", "")))
        with window.guarded():
            if demo:
                self.open_demo()
            elif project or last.is_file():
                window.open_project(project or last)

    def choose_project(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self._window, "Open a project", str(self._folder), f"Projects (*{ENDING})"
        )
        if path:
            self._window.open_project(Path(path))

    def open_demo(self) -> None:
        if self._demo.exists():
            self._window.open_project(self._demo)
        else:
            make_folder(self._demo.parent)
            self._window.wait_for(importing.import_talks, self._demo, importing.DEMO, done=lambda _: self.open_demo())

    def import_talk(self, dialog: ImportDialog | None = None) -> None:
        """After a failure the dialog comes back as it was filled in."""
        window = self._window
        dialog = dialog or ImportDialog(window, self._own_project)
        if dialog.exec() != QDialog.DialogCode.Accepted:
            return
        project, paths, options = dialog.chosen()

        def show(outcome: Outcome) -> None:
            added = outcome.done
            window.open_project(project)
            window.say(f"Talks imported: {len(added)}" if added else "That talk is in the project already.")

        window.wait_for(
            importing.import_talks,
            project,
            pairing.find(paths, options.choice),
            options,
            done=show,
            failed=lambda: self.import_talk(dialog),
        )

    def export_report(self) -> None:
        kinds = [("Web page", "html"), ("Excel workbook", "xlsx"), ("CSV table", "csv")]
        project = self._project.path
        if path := dialogs.ask_output(
            self._window, "Export the effort report", self._folder / f"{project.stem}-effort", kinds
        ):
            self._window.wait_for(export_report, project, path, done=lambda _: self._exported(path))

    def export_talk(self) -> None:
        editor, name = self._window.editor, file_name(self._window.talk_list.current_name)
        path = dialogs.ask_output(self._window, "Export this talk", self._folder / name, [("Bitext", "json")])
        if path and editor:
            write_bitext(editor.bitext, path)
            self._exported(path)

    def export_talks(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self._window, "Export all talks to", str(self._folder)):
            # A folder of its own, so that the files that the talks came from are not overwritten.
            folder = Path(chosen, f"{self._project.path.stem}-talks")
            self._window.wait_for(
                exporting.export_talks,
                self._project.path,
                folder,
                Export("json"),
                done=lambda _: self._exported(folder),
            )

    def add_texts(self) -> None:
        if paths := QFileDialog.getOpenFileNames(self._window, "Add monolingual text", str(self._folder))[0]:
            files, start = list(map(Path, paths)), self._window.extraction.start
            self._window.wait_for(importing.import_texts, self._project.path, files, done=lambda _: start())

    def remove_text(self) -> None:
        texts = {f"{n}. {name}": text for n, (text, name) in enumerate(pairs.text_names(self._project).items(), 1)}
        if not texts:
            raise NothingToDo("The project has no monolingual text.")
        name, chosen = QInputDialog.getItem(
            self._window, "Remove monolingual text", "Text:", list(texts), editable=False
        )
        if chosen:
            pairs.remove_text(self._project, texts[name])
            self._window.extraction.start()

    @property
    def _project(self) -> Project:
        assert self._window.project is not None
        return self._window.project

    @property
    def _own_project(self) -> Path | None:
        """The open project, unless it is the demo, which lies where users would not find their work again."""
        project = self._window.project
        return project.path if project and project.path != self._demo else None

    @property
    def _folder(self) -> Path:
        return self._own_project.parent if self._own_project else Path.home()

    def _exported(self, path: Path) -> None:
        self._window.say(f"Exported to {path}")
