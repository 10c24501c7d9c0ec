"""Commands on files: opening, importing and exporting."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from hubalign.formats import registry, write_glossary
from hubalign.formats.output import file_name, make_folder, protect
from hubalign.formats.pairing.file_pairing import FoundTalks, TalkFiles
from hubalign.formats.writer import ExportResult
from hubalign.gui import prompts
from hubalign.gui.dialogs.export import ExportDialog, ExportScope, listed
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.operations import Operations
from hubalign.gui.panels.lexicon import LexiconPanel
from hubalign.gui.session import Changes, Session
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import name_list
from hubalign.jobs import task
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import realignment, talks
from hubalign.services.files import exports, imports
from hubalign.services.files.batch_alignment import AlignOptions, BatchResult
from hubalign.services.lexicon import word_pairs
from hubalign.storage import lexicon, settings
from hubalign.storage.project import ENDING


class FileCommands:
    """Opens projects, imports and exports talks and glossaries, and trains the aligner."""

    def __init__(self, session: Session, lexicon: LexiconPanel, operations: Operations) -> None:
        self._operations = operations
        self._session, self._lexicon, self._window = session, lexicon, session.window

    def choose_project(self) -> None:
        """Ask for a project, and open it."""
        for path in prompts.ask_inputs(
            self._window, tr("Open a project"), self._session.folder, f"hubalign (*{ENDING})"
        ):
            self._session.open_project(path)

    def open_demo(self) -> None:
        """Open the demo project, which is made on first use."""
        session = self._session
        if session.demo.exists():
            session.open_project(session.demo)
        else:
            make_folder(session.demo.parent)
            session.wait_for(
                session.job(task(imports.import_talks, session.demo, imports.DEMO), done=lambda _: self.open_demo())
            )

    def take(self, paths: Sequence[Path]) -> None:
        """Open or import files that were dropped on the window."""
        with self._session.guarded():
            if paths[0].suffix.lower() == ENDING:
                self._session.open_project(paths[0])
            else:
                self.import_talks(paths)

    def import_talks(self, paths: Sequence[Path] = (), dialog: ImportDialog | None = None) -> None:
        """Ask what to import, and import it. After a failure the dialog comes back as it was filled in."""
        session, dialog = self._session, dialog or ImportDialog(self._session, paths)
        if not dialog.ask():
            return
        project, found, options = dialog.project_path, dialog.found, dialog.options

        def show(outcome: BatchResult) -> None:
            changed = {error.path for error in outcome.failed if isinstance(error, imports.CorrectedFile)}
            corrected = [source for source in found.sources if changed.intersection(source.paths)]
            if project.exists():
                session.open_project(project, next(iter(outcome.done + outcome.skipped), None))
            counts = tr(
                "Talks imported: {count}. In the project already: {known}.",
                count=len(outcome.done),
                known=len(outcome.skipped),
            )
            session.say(counts)
            problems = [message(error) for error in outcome.failed if not isinstance(error, imports.CorrectedFile)]
            if lines := [*problems, *outcome.notes]:
                prompts.tell_lines(self._window, counts, lines, warning=True)
            if corrected:
                self._offer_to_replace(project, corrected, options)

        def failed(error: Exception) -> None:
            prompts.show_error(self._window, error)
            dialog.setParent(self._window, dialog.windowFlags())
            self.import_talks(dialog=dialog)

        name = session.annotator() if options.corrected else session.name
        importing = task(imports.import_talks, project, found, options, name)
        session.wait_for(session.job(importing, done=show)._replace(failed=failed))

    def export_talks(self) -> None:
        """Ask for a format and a place, and export this talk or all talks."""
        session, dialog = self._session, ExportDialog(self._session)
        if not dialog.ask():
            return
        export, project, chosen = dialog.export, session.opened.path, registry.BY_KEY[dialog.format.currentData()]
        session.settings.setValue("format", chosen.key)
        if dialog.scope is ExportScope.OPEN_VERSION:
            name = session.folder / file_name(session.talks[session.talk.version].name)
            if path := prompts.ask_output(
                self._window, tr("Export talks"), name, [(tr(chosen.name), chosen.endings[0])]
            ):
                session.wait_for(
                    session.job(
                        task(exports.export_talk, project, session.talk.version, path, export), done=self._exported
                    )
                )
        elif parent := QFileDialog.getExistingDirectory(self._window, tr("Export talks"), str(session.folder)):
            # A new folder, since no file dialog has asked about replacing what lies in an old one.
            folder = talks.free_name(f"{project.stem}-{chosen.key}", lambda name: Path(parent, name).exists())
            every = dialog.scope is ExportScope.ALL_VERSIONS
            exporting = task(exports.export_talks, project, Path(parent, folder), export, all_versions=every)
            session.wait_for(session.job(exporting, done=self._exported))

    def import_glossary(self) -> None:
        """Ask for a glossary, and accept its pairs."""
        session = self._session

        before = word_pairs.verdicts(session.opened)

        def show(count: int) -> None:
            self._lexicon.note_import(before)
            session.say(tr("New pairs: {count}", count=count))

        for path in prompts.ask_inputs(self._window, tr("Import a glossary"), session.folder):
            self._operations.run_task(
                task(imports.import_glossary, session.opened.path, path, session.annotator()),
                Changes(word_pairs=True),
                then=show,
            )

    def export_glossary(self) -> None:
        """Ask for a file, and write the accepted pairs to it."""
        session, kinds = self._session, [(tr(each.name), each.endings[0]) for each in registry.GLOSSARIES]
        if not (kept := word_pairs.glossary(session.opened)):
            raise NothingToDo("No pair has been accepted yet.")
        if path := prompts.ask_output(
            self._window, tr("Export the glossary"), session.folder / f"{session.opened.path.stem}-glossary", kinds
        ):
            protect(settings.source_files(session.opened), path)
            write_glossary(kept, path)
            self._exported(ExportResult([path], []))

    def add_texts(self) -> None:
        """Ask for monolingual texts, and give them to the extractor."""
        session, start = self._session, self._lexicon.extraction.start
        if paths := prompts.ask_inputs(self._window, tr("Add monolingual text"), session.folder, several=True):
            self._operations.run_task(
                task(imports.import_texts, session.opened.path, paths), Changes(), then=lambda _: start()
            )

    def remove_text(self) -> None:
        """Ask which monolingual text to remove, and remove it."""
        if not (texts := {text.id: text.name for text in lexicon.texts(self._session.opened)}):
            raise NothingToDo("The project has no monolingual text.")
        line = Picker(self._window, tr("Remove monolingual text"), [(name, "") for name in texts.values()]).pick()
        if line is None:
            return

        def remove() -> Changes:
            lexicon.remove_text(self._session.opened, list(texts)[line])
            return Changes()

        self._operations.run(remove, then=lambda _: self._lexicon.extraction.start())

    def train(self) -> None:
        """Train the aligner on the confirmed rows, and say whether that helped."""

        def show(moves: tuple[int, int]) -> None:
            before, after = moves
            found = tr(
                "On speeches that it had not seen, the aligner left {before} moves before training and {after} after.",
                before=before,
                after=after,
            )
            kept = (
                tr("The project now uses the new weights.") if after < before else tr("The new weights were not kept.")
            )
            prompts.tell(self._window, f"{found} {kept}")

        self._session.wait_for(self._session.job(task(realignment.train, self._session.opened.path), done=show))

    def _offer_to_replace(self, project: Path, corrected: list[TalkFiles], options: AlignOptions) -> None:
        session = self._session

        def show(outcome: BatchResult) -> None:
            session.open_project(project, corrected[0].name)
            title = tr("Not every transcript was replaced.") if outcome.failed else tr("The transcripts were replaced.")
            lines = [*map(message, outcome.failed), *outcome.notes]
            prompts.tell_lines(self._window, title, lines, warning=bool(outcome.failed))

        title = tr(
            "These talks are in the project, but their files have changed: {talks}",
            talks=name_list([source.name for source in corrected]),
        )
        advice = tr(
            "Replacing keeps rows, confirmations, labels and notes wherever the text still matches. "
            "To keep the old talk too, import the files under another name."
        )
        if prompts.tell_lines(self._window, title, [advice], offer=tr("Replace the transcripts")):
            found = FoundTalks(corrected, [], [])
            replacing = task(imports.import_talks, project, found, options, session.annotator(), replace=True)
            session.wait_for(session.job(replacing, done=show))

    def _exported(self, written: ExportResult) -> None:
        self._session.say(text := tr("Exported to {path}", path=", ".join(map(str, written.paths))))
        if written.left_out:
            prompts.tell(
                self._window, f"{text}\n\n{tr('This format cannot hold: {things}', things=listed(written.left_out))}"
            )
