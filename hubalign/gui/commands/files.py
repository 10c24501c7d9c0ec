"""Commands on files: opening, importing and exporting."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from hubalign.formats import registry, write_glossary
from hubalign.formats.output import file_name, make_folder, protect
from hubalign.formats.writer import ExportResult
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.exporting import ExportDialog, listed
from hubalign.gui.dialogs.importing import ImportDialog
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.panels.lexicon import LexiconPanel
from hubalign.gui.translating import message, tr
from hubalign.jobs import task
from hubalign.model.edits import NothingToDo
from hubalign.services import exports, imports, realignment, talks, word_pairs
from hubalign.services.batch_alignment import BatchResult
from hubalign.storage.project import ENDING


class Files:
    def __init__(self, desk: Desk, lexicon: LexiconPanel) -> None:
        self._desk, self._lexicon, self._window = desk, lexicon, desk.window

    def choose_project(self) -> None:
        for path in common.ask_inputs(self._window, tr("Open a project"), self._desk.folder, f"hubalign (*{ENDING})"):
            self._desk.open_project(path)

    def open_demo(self) -> None:
        desk = self._desk
        if desk.demo.exists():
            desk.open_project(desk.demo)
        else:
            make_folder(desk.demo.parent)
            desk.wait_for(
                desk.job(task(imports.import_talks, desk.demo, imports.DEMO), done=lambda _: self.open_demo())
            )

    def take(self, paths: Sequence[Path]) -> None:
        """Files that were dropped on the window."""
        with self._desk.guarded():
            self._desk.open_project(paths[0]) if paths[0].suffix.lower() == ENDING else self.import_talks(paths)

    def import_talks(self, paths: Sequence[Path] = (), dialog: ImportDialog | None = None) -> None:
        """After a failure the dialog comes back as it was filled in."""
        desk, dialog = self._desk, dialog or ImportDialog(self._desk, paths)
        if not dialog.ask():
            return
        project, options = dialog.project_path, dialog.options

        def show(outcome: BatchResult) -> None:
            if project.exists():
                desk.open_project(project, next(iter(outcome.done + outcome.skipped), None))
            counts = tr(
                "Talks imported: {count}. In the project already: {known}.",
                count=len(outcome.done),
                known=len(outcome.skipped),
            )
            desk.say(counts)
            if lines := [*map(message, outcome.failed), *outcome.notes]:
                common.tell(
                    self._window, "\n\n".join([counts, *lines[:4]]), "\n".join(lines) * (len(lines) > 4), warning=True
                )

        def failed(error: Exception) -> None:
            common.show_error(self._window, error)
            dialog.setParent(self._window, dialog.windowFlags())
            self.import_talks(dialog=dialog)

        name = desk.annotator() if options.corrected else desk.name
        desk.wait_for(
            desk.job(task(imports.import_talks, project, dialog.found, options, name), done=show)._replace(
                failed=failed
            )
        )

    def export_talks(self) -> None:
        desk, dialog = self._desk, ExportDialog(self._window, str(self._desk.settings.value("format", "xlsx")))
        if not dialog.ask():
            return
        export, project, chosen = dialog.export, desk.opened.path, registry.BY_KEY[dialog.format.currentData()]
        desk.settings.setValue("format", chosen.key)
        if not dialog.talks.currentData():
            name = desk.folder / file_name(desk.talks[desk.talk.talk].name)
            if path := common.ask_output(
                self._window, tr("Export talks"), name, [(tr(chosen.name), chosen.endings[0])]
            ):
                desk.wait_for(
                    desk.job(task(exports.export_talk, project, desk.talk.talk, path, export), done=self._exported)
                )
        elif parent := QFileDialog.getExistingDirectory(self._window, tr("Export talks"), str(desk.folder)):
            # A new folder, since no file dialog has asked about replacing what lies in an old one.
            folder = talks.free_name(f"{project.stem}-{chosen.key}", [each.name for each in Path(parent).iterdir()])
            desk.wait_for(
                desk.job(task(exports.export_talks, project, Path(parent, folder), export), done=self._exported)
            )

    def import_glossary(self) -> None:
        desk = self._desk

        def show(count: int) -> None:
            self._lexicon.reread()
            desk.say(tr("New pairs: {count}", count=count))

        for path in common.ask_inputs(self._window, tr("Import a glossary"), desk.folder):
            desk.wait_for(desk.job(task(imports.import_glossary, desk.opened.path, path, desk.annotator()), done=show))

    def export_glossary(self) -> None:
        desk, kinds = self._desk, [(tr(each.name), each.endings[0]) for each in registry.GLOSSARIES]
        if not (kept := word_pairs.glossary(desk.opened)):
            raise NothingToDo("No pair has been accepted yet.")
        if path := common.ask_output(
            self._window, tr("Export the glossary"), desk.folder / f"{desk.opened.path.stem}-glossary", kinds
        ):
            protect(talks.source_files(desk.opened), path)
            write_glossary(kept, path)
            self._exported(ExportResult([path], []))

    def add_texts(self) -> None:
        desk, start = self._desk, self._lexicon.extraction.start
        if paths := common.ask_inputs(self._window, tr("Add monolingual text"), desk.folder, several=True):
            desk.wait_for(desk.job(task(imports.import_texts, desk.opened.path, paths), done=lambda _: start()))

    def remove_text(self) -> None:
        if not (texts := word_pairs.text_names(self._desk.opened)):
            raise NothingToDo("The project has no monolingual text.")
        line = Picker(self._window, tr("Remove monolingual text"), [(name, "") for name in texts.values()]).pick()
        if line is not None:
            word_pairs.remove_text(self._desk.opened, list(texts)[line])
            self._lexicon.extraction.start()

    def train(self) -> None:
        def show(moves: tuple[int, int]) -> None:
            found = tr(
                "On speeches that it had not seen, the aligner left {before} moves before training and {after} after.",
                before=moves[0],
                after=moves[1],
            )
            kept = (
                tr("The project now uses the new weights.")
                if moves[1] < moves[0]
                else tr("The new weights were not kept.")
            )
            common.tell(self._window, f"{found} {kept}")

        self._desk.wait_for(self._desk.job(task(realignment.train, self._desk.opened.path), done=show))

    def _exported(self, written: ExportResult) -> None:
        self._desk.say(text := tr("Exported to {path}", path=", ".join(map(str, written.paths))))
        if written.left_out:
            common.tell(
                self._window, f"{text}\n\n{tr('This format cannot hold: {things}', things=listed(written.left_out))}"
            )
