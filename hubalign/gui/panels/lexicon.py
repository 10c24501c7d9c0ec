"""The lists of word pairs, with the evidence for the current one."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from hubalign.gui.desk import Desk
from hubalign.gui.dialogs.pair import PairDialog
from hubalign.gui.panels.extraction import ExtractionBar
from hubalign.gui.panels.following import Following, wording
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import later, tr
from hubalign.gui.widgets import Listing, Page, column, faint, marked, named, row
from hubalign.model import Side, WordPair
from hubalign.model.edits import NothingToDo
from hubalign.model.word_pair import Extraction, Phrase
from hubalign.services import word_pairs
from hubalign.services.pair_review import PairReview
from hubalign.services.word_pairs import Verdict
from hubalign.text.term_finder import TermFinder

THIS_ROW, QUEUE, KEPT, REJECTED = range(4)
_TABS = later("This row"), later("Queue"), later("Kept"), later("Rejected")
_EMPTY = (
    later("No suggestions for the words of this row."),
    later("No suggestions are waiting."),
    later("Pairs that you accept are listed here. The aligner and the extractor both use them."),
    later("Pairs that you reject are listed here, and are never suggested again."),
)
_AHEAD = 20  # lines below the current one that keep their places when new results arrive


class LexiconPanel(Following):
    def __init__(self, desk: Desk, view: RowsView) -> None:
        super().__init__(desk, view)
        self.review: PairReview | None = None
        self.shown: list[WordPair] = []
        self._need: Phrase | None = None
        self._spotter, self._example = TermFinder(()), 0
        self._by_term: dict[str, list[WordPair]] = {}
        self._filled_for: object = None
        self.tabs = named(QTabBar(usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight), tr("Lists"))
        for name in _TABS:
            self.tabs.addTab(tr(name))
        self.list: Listing = Listing(tr("Word pairs"), ("", ""))
        self.details, self.buttons = Page(tr("Evidence and examples")), row()
        self.extraction: ExtractionBar = ExtractionBar(desk)
        layout = column(self.tabs, self.list, self.buttons, self.details, self.extraction, on=self)
        layout.setStretch(1, 2)
        layout.setStretch(3, 3)
        for widget in (self.tabs, self.list):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(lambda: self._fill())
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.details.followed.connect(self.visit_example)
        self.extraction.found.connect(self._found)
        desk.project_changed.connect(self.load)

    @property
    def current(self) -> WordPair | None:
        return None if self.list.line is None else self.shown[self.list.line]

    def load(self) -> None:
        self.review = None
        with self.desk.guarded():
            self.review = PairReview(self.desk.project) if self.desk.project else None
        self._need = None
        self._underline()
        self._fill()

    def reread(self) -> None:
        """After another process has decided pairs."""
        self._review.verdicts = word_pairs.verdicts(self.desk.opened)
        self._changed(self.current)

    def refresh(self) -> None:
        if self.tabs.currentIndex() == THIS_ROW and self._filled_for != self._row_texts():
            self._fill()
        else:
            self._describe()

    def decide(self, verdict: Verdict) -> None:
        pair = self._selected()
        self._store({pair: verdict})
        self.desk.say(f"{tr(verdict)}: {_line(pair)}")

    def skip(self) -> None:
        """A waiting pair goes to the end of its list, and one that was decided is open again."""
        pair = self._selected()
        if pair in self._review.verdicts:
            self._store({pair: Verdict.OPEN})
        else:
            self._review.skip(pair)
            self._fill(line=self.list.line or 0)

    def take_back(self) -> None:
        pair = self._review.take_back(self.desk.annotator())
        self._changed(pair)
        self.desk.say(tr("Took back the decision on {pair}", pair=_line(pair)))

    def edit(self) -> None:
        """The corrected pair is accepted, and the one that it replaces is rejected."""
        old = self._selected()
        found = self._review.suggestions.get(old)
        texts = found.examples[0][:2] if found and found.examples else ("", "")
        dialog = PairDialog(self, tr("Edit the pair"), old, texts)
        if dialog.ask():
            self._store({old: Verdict.REJECTED} | {dialog.pair: Verdict.ACCEPTED})

    def make(self) -> None:
        bitext, (source, target) = self.view.rows.bitext, self._row_texts()
        if bitext.source.language == bitext.target.language:
            raise NothingToDo("Both sides of this talk are in one language.")
        empty = WordPair(bitext.source.language, "", bitext.target.language, "")
        dialog = PairDialog(self, tr("Make a pair"), empty, (source, target))
        if dialog.ask():
            self._store({dialog.pair: Verdict.ACCEPTED})
            self.desk.say(f"{tr(Verdict.ACCEPTED)}: {_line(dialog.pair)}")

    def visit_example(self, number: int | None = None) -> None:
        """With no number, each call goes to the next."""
        with self.desk.guarded():
            pair = self._selected()
            found = self._review.suggestions.get(pair)
            if not (examples := [each for each in found.examples if each.talk] if found else []):
                raise NothingToDo("This pair has no example row.")
            if number is None:
                number, self._example = self._example, self._example + 1
            _, _, talk, at = examples[number % len(examples)]
            if talk and at is not None and self.desk.visit(talk):
                self.view.go(self._nearest(pair, at), self.view.place.side)
                self.view.centre(self.view.place.row)
                self._fill(pair, self.list.line or 0)

    def next_list(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    @property
    def _review(self) -> PairReview:
        if self.review is None:
            raise NothingToDo("No pair is selected.")
        return self.review

    def _selected(self) -> WordPair:
        """Never one that was listed for another row, or that is out of sight."""
        if self.soon.isActive() and self.tabs.currentIndex() == THIS_ROW and self._filled_for != self._row_texts():
            self._fill()
            raise NothingToDo("No pair is selected.")
        if self.current is None or not self.in_sight:
            raise NothingToDo("No pair is selected.")
        return self.current

    def _nearest(self, pair: WordPair, at: int) -> int:
        """Edits since the extraction may have renumbered the rows."""
        found, bitext, links = self._review.suggestions[pair], self.view.rows.bitext, self.view.rows.links
        for row_ in sorted(range(max(at - 30, 0), min(at + 31, len(links))), key=lambda each: abs(each - at)):
            if all(found.spans(bitext.on(side).language, wording(bitext, links[row_], side)) for side in Side):
                return row_
        return at

    def _row_texts(self) -> tuple[str, str]:
        if not self.view.rows.links:
            return "", ""
        return wording(self.view.rows.bitext, self.view.link, Side.SOURCE), wording(
            self.view.rows.bitext, self.view.link, Side.TARGET
        )

    def _store(self, chosen: Mapping[WordPair, Verdict]) -> None:
        self._review.decide(chosen, self.desk.annotator())
        self._changed()

    def _changed(self, select: WordPair | None = None) -> None:
        self._underline()
        self._fill(select, self.list.line or 0)
        self.extraction.start_soon()

    def _underline(self) -> None:
        kept = self.review.decided(Verdict.ACCEPTED) if self.review else []
        self.view.show_terms(TermFinder(term for pair in kept for term in (pair.first, pair.second)))

    def _found(self, extraction: Extraction, afresh: bool) -> None:
        if self.review is None:
            return
        current, self._need, self._by_term = self.current, extraction.message, {}
        self.review.take(extraction.suggestions, () if afresh else self.shown[: (self.list.line or 0) + _AHEAD])
        for pair, each in self.review.suggestions.items():
            for term in (pair.first, pair.second, *each.forms[0], *each.forms[1]):
                self._by_term.setdefault(term, []).append(pair)
        self._spotter = TermFinder(self._by_term)
        self._fill(None if afresh else current)

    def _fill(self, select: WordPair | None = None, line: int = 0) -> None:
        review, tab = self.review, self.tabs.currentIndex()
        self.shown = review.waiting if review else []
        self.tabs.setTabText(QUEUE, f"{tr('Queue')} {len(self.shown)}")
        if tab == THIS_ROW and self.desk.editor:
            self._filled_for = texts = self._row_texts()
            here = {pair for term in self._spotter.found("\n".join(texts)) for pair in self._by_term[term]}
            self.shown = [pair for pair in self.shown if pair in here]
        elif review and tab >= KEPT:
            self.shown = review.decided(*([Verdict.ACCEPTED, Verdict.VARIANT] if tab == KEPT else [Verdict.REJECTED]))
        self.list.size_column(1, tr(Verdict.VARIANT) if tab == KEPT else "100%")
        self.list.show_lines(len(self.shown), self._cells, self.shown.index(select) if select in self.shown else line)
        self._describe()

    def _cells(self, line: int) -> tuple[str, str]:
        pair, review = self.shown[line], self._review
        if verdict := review.verdicts.get(pair):
            return _line(pair), tr(verdict) if verdict is Verdict.VARIANT else ""
        score = review.suggestions[pair].score
        return _line(pair), f"{score:.0%}" if self.extraction.method.currentIndex() == 0 else f"{score:.2f}"

    def _describe(self) -> None:
        pair, palette, tab = self.current, self.palette(), self.tabs.currentIndex()
        if pair is None:
            self.details.show_hint(_said(self._need) if self._need and tab <= QUEUE else tr(_EMPTY[tab]))
            return
        page, number = [f"<b>{escape(_line(pair))}</b>"], 0
        if found := self._review.suggestions.get(pair):
            page.append(f"<br>{faint(escape(' '.join(map(_said, found.evidence))), palette)}")
            for *texts, talk, at in found.examples:
                sides = zip(texts, (pair.first_language, pair.second_language), strict=True)
                page += ["<p>", "<br>".join(marked(text, found.spans(code, text), palette) for text, code in sides)]
                if talk in self.desk.talks and at is not None:
                    page.append(f' <a href="{number}">{escape(self.desk.talks[talk].name)}, {at + 1}</a>')
                number += bool(talk)
                page.append("</p>")
        self.details.show_html("".join(page))


def _line(pair: WordPair) -> str:
    return f"{pair.first} – {pair.second}"


def _said(phrase: Phrase) -> str:
    return tr(phrase.template, **phrase.values)
