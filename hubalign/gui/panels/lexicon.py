"""The lists of word pairs, with the evidence for the current one."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from hubalign.gui.dialogs.pair import PairDialog
from hubalign.gui.operations import Operations
from hubalign.gui.panels.cursor_panel import CursorPanel, wording
from hubalign.gui.panels.extraction import ExtractionBar
from hubalign.gui.session import Changes, Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr, tr_noop
from hubalign.gui.undo import UndoStep
from hubalign.gui.widgets import HtmlView, TextList, column, faint, marked, named, row
from hubalign.model import Side, WordPair
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.word_pair import ExtractionResult, TranslatableText
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.pair_review import PairReview
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.text.term_finder import TermFinder

THIS_ROW, QUEUE, KEPT, REJECTED = range(4)
_TABS = tr_noop("This row"), tr_noop("Queue"), tr_noop("Kept"), tr_noop("Rejected")
_EMPTY = (
    tr_noop("No suggestions for the words of this row."),
    tr_noop("No suggestions are waiting."),
    tr_noop("Pairs that you accept are listed here. The aligner and the extractor both use them."),
    tr_noop("Pairs that you reject are listed here, and are never suggested again."),
)
_AHEAD = 20  # lines below the current one that keep their places when new results arrive


class LexiconPanel(CursorPanel):
    """Lists suggested and decided word pairs, and takes the annotator's verdicts."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        super().__init__(session, view)
        self._operations = operations
        self.review: PairReview | None = None
        self.shown: list[WordPair] = []
        self._need: TranslatableText | None = None
        self._term_finder, self._example = TermFinder(()), 0
        self._by_term: dict[str, list[WordPair]] = {}
        self._filled_for: object = None
        self.tabs = named(QTabBar(usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight), tr("Lists"))
        for name in _TABS:
            self.tabs.addTab(tr(name))
        self.list: TextList = TextList(tr("Word pairs"), ("", ""))
        self.details, self.buttons = HtmlView(tr("Evidence and examples")), row()
        self.extraction: ExtractionBar = ExtractionBar(session)
        layout = column(self.tabs, self.list, self.buttons, self.details, self.extraction, on=self)
        layout.setStretch(1, 2)
        layout.setStretch(3, 3)
        for widget in (self.tabs, self.list):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(lambda: self._fill())
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.details.followed.connect(self.visit_example)
        self.extraction.found.connect(self._found)
        session.project_changed.connect(self.load)
        session.word_pairs_changed.connect(self._verdicts_changed)

    @property
    def current(self) -> WordPair | None:
        """The selected pair, if any."""
        return None if self.list.line is None else self.shown[self.list.line]

    def load(self) -> None:
        """Read the verdicts of the project that has been opened."""
        self.review = None
        with self.session.guarded():
            self.review = PairReview(self.session.project) if self.session.project else None
        self._need = None
        self._underline()
        self._fill()

    def note_import(self, before: Mapping[WordPair, Verdict]) -> None:
        """Let undo take back an imported glossary, given the verdicts as they were before it."""
        new = {pair: verdict for pair, verdict in self._review.verdicts.items() if before.get(pair) is not verdict}
        if new:
            old = {pair: before.get(pair, Verdict.OPEN) for pair in new}
            step = UndoStep(tr("Import a glossary"), lambda: self._store(old), lambda: self._store(new), None, True)
            self._operations.history.add(step)

    def refresh(self) -> None:
        """List the pairs of the cursor's row, if that list is in front."""
        if self.tabs.currentIndex() == THIS_ROW and self._filled_for != self._row_texts():
            self._fill()
        else:
            self._describe()

    def decide(self, verdict: Verdict) -> None:
        """Give the selected pair this verdict."""
        pair = self._selected()
        self._decide({pair: verdict})

    def skip(self) -> None:
        """Put the selected pair off.

        A waiting pair goes to the end of its list, and one that was decided is open again.
        """
        pair = self._selected()
        if pair in self._review.verdicts:
            self._decide({pair: Verdict.OPEN})
        else:
            self._review.skip(pair)
            self._fill(line=self.list.line or 0)

    def take_back(self) -> None:
        """Undo the last decision on word pairs, whatever has been edited since."""
        if (step := self._operations.history.last_on_word_pairs()) is None:
            raise NothingToDo("There is no decision to take back.")
        self._operations.undo(step)

    def edit(self) -> None:
        """Ask for a correction of the selected pair.

        The corrected pair is accepted, and the one that it replaces is rejected.
        """
        old = self._selected()
        found = self._review.suggestions.get(old)
        texts = (found.examples[0].first, found.examples[0].second) if found and found.examples else ("", "")
        dialog = PairDialog(self, tr("Edit the pair"), old, texts)
        if dialog.ask():
            self._decide({old: Verdict.REJECTED} | {dialog.pair: Verdict.ACCEPTED})

    def make(self) -> None:
        """Ask for a new pair from the cursor's row, and accept it."""
        bitext, (source, target) = self.view.rows.bitext, self._row_texts()
        if bitext.source.language == bitext.target.language:
            raise NothingToDo("Both sides of this talk are in one language.")
        empty = WordPair(bitext.source.language, "", bitext.target.language, "")
        dialog = PairDialog(self, tr("Make a pair"), empty, (source, target))
        if dialog.ask():
            self._decide({dialog.pair: Verdict.ACCEPTED})

    def visit_example(self, number: int | None = None) -> None:
        """Go to a row that has the selected pair. With no number, each call goes to the next."""
        with self.session.guarded():
            pair = self._selected()
            found = self._review.suggestions.get(pair)
            if not (examples := [each for each in found.examples if each.talk] if found else []):
                raise NothingToDo("This pair has no example row.")
            if number is None:
                number, self._example = self._example, self._example + 1
            _, _, talk, at = examples[number % len(examples)]
            if talk and at is not None:
                self.session.visit(talk, then=lambda: self._show_example(pair, at))

    def next_list(self) -> None:
        """Bring the next list of pairs to the front."""
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    @property
    def _review(self) -> PairReview:
        if self.review is None:
            raise NothingToDo("No pair is selected.")
        return self.review

    def _selected(self) -> WordPair:
        """Never one that was listed for another row, or that is out of sight."""
        if (
            self.refresh_timer.isActive()
            and self.tabs.currentIndex() == THIS_ROW
            and self._filled_for != self._row_texts()
        ):
            self._fill()
            raise NothingToDo("No pair is selected.")
        if self.current is None or not self.in_sight:
            raise NothingToDo("No pair is selected.")
        return self.current

    def _show_example(self, pair: WordPair, at: int) -> None:
        self.view.go(self._nearest(pair, at) if pair in self._review.suggestions else at, self.view.cursor_at.side)
        self.view.centre(self.view.cursor_at.row)
        self._fill(pair, self.list.line or 0)

    def _nearest(self, pair: WordPair, at: int) -> int:
        """Edits since the extraction may have renumbered the rows."""
        found, bitext, links = self._review.suggestions[pair], self.view.rows.bitext, self.view.rows.links
        for near in sorted(range(max(at - 30, 0), min(at + 31, len(links))), key=lambda each: abs(each - at)):
            if all(found.spans(bitext.on(side).language, wording(bitext, links[near], side)) for side in Side):
                return near
        return at

    def _row_texts(self) -> tuple[str, str]:
        if not self.view.rows.links:
            return "", ""
        return wording(self.view.rows.bitext, self.view.link, Side.SOURCE), wording(
            self.view.rows.bitext, self.view.link, Side.TARGET
        )

    def _decide(self, chosen: Mapping[WordPair, Verdict]) -> None:
        old = {pair: self._review.verdicts.get(pair, Verdict.OPEN) for pair in chosen}
        if old == chosen:
            raise NothingToDo("That is decided already.")
        pair, verdict = list(chosen.items())[-1]
        name, line = f"{tr(verdict)}: {_pair_text(pair)}", self.list.line or 0
        if self._operations.decide(name, self._store, old, chosen):
            self.list.select(line)
            self.session.say(name)

    def _store(self, chosen: Mapping[WordPair, Verdict]) -> Changes:
        """A merge may have brought these very verdicts meanwhile, and undo must not stop at that."""
        if any(self._review.verdicts.get(pair, Verdict.OPEN) is not verdict for pair, verdict in chosen.items()):
            self._review.decide(chosen, self.session.annotator())
        return Changes(decided=tuple(chosen))

    def _verdicts_changed(self, changes: Changes) -> None:
        if changes.word_pairs and self.review:
            with self.session.guarded():
                self.review.verdicts = word_pairs.verdicts(self.session.opened)
        self._underline()
        self._fill(changes.decided[0] if changes.decided else self.current, self.list.line or 0)
        self.extraction.start_soon()

    def _underline(self) -> None:
        kept = self.review.decided(Verdict.ACCEPTED) if self.review else []
        self.view.show_terms(TermFinder(term for pair in kept for term in (pair.first, pair.second)))

    def _found(self, extraction: ExtractionResult, afresh: bool) -> None:
        if self.review is None:
            return
        current, self._need, self._by_term = self.current, extraction.message, {}
        self.review.take(extraction.suggestions, () if afresh else self.shown[: (self.list.line or 0) + _AHEAD])
        for pair, each in self.review.suggestions.items():
            for term in (pair.first, pair.second, *each.forms[0], *each.forms[1]):
                self._by_term.setdefault(term, []).append(pair)
        self._term_finder = TermFinder(self._by_term)
        self._fill(None if afresh else current)

    def _fill(self, select: WordPair | None = None, line: int = 0) -> None:
        review, tab = self.review, self.tabs.currentIndex()
        self.shown = review.waiting if review else []
        self.tabs.setTabText(QUEUE, f"{tr('Queue')} {len(self.shown)}")
        if tab == THIS_ROW and self.session.editor:
            self._filled_for = texts = self._row_texts()
            here = {pair for term in self._term_finder.found("\n".join(texts)) for pair in self._by_term[term]}
            self.shown = [pair for pair in self.shown if pair in here]
        elif review and tab >= KEPT:
            self.shown = review.decided(*([Verdict.ACCEPTED, Verdict.VARIANT] if tab == KEPT else [Verdict.REJECTED]))
        self.list.size_column(1, tr(Verdict.VARIANT) if tab == KEPT else "100%")
        self.list.show_lines(len(self.shown), self._cells, self.shown.index(select) if select in self.shown else line)
        self._describe()

    def _cells(self, line: int) -> tuple[str, str]:
        pair, review = self.shown[line], self._review
        if verdict := review.verdicts.get(pair):
            return _pair_text(pair), tr(verdict) if verdict is Verdict.VARIANT else ""
        score = review.suggestions[pair].score
        return _pair_text(pair), f"{score:.0%}" if self.extraction.method.currentIndex() == 0 else f"{score:.2f}"

    def _describe(self) -> None:
        pair, palette, tab = self.current, self.palette(), self.tabs.currentIndex()
        if pair is None:
            self.details.show_hint(_phrase_text(self._need) if self._need and tab <= QUEUE else tr(_EMPTY[tab]))
            return
        page, number = [f"<b>{escape(_pair_text(pair))}</b>"], 0
        if found := self._review.suggestions.get(pair):
            page.append(f"<br>{faint(escape(' '.join(map(_phrase_text, found.evidence))), palette)}")
            for *texts, talk, at in found.examples:
                sides = zip(texts, (pair.first_language, pair.second_language), strict=True)
                page += ["<p>", "<br>".join(marked(text, found.spans(code, text), palette) for text, code in sides)]
                if talk in self.session.talks and at is not None:
                    page.append(f' <a href="{number}">{escape(self.session.talks[talk].name)}, {at + 1}</a>')
                number += bool(talk)
                page.append("</p>")
        self.details.show_html("".join(page))


def _pair_text(pair: WordPair) -> str:
    return f"{pair.first} – {pair.second}"


def _phrase_text(phrase: TranslatableText) -> str:
    return tr(phrase.template, **phrase.values)
