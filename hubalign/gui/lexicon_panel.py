"""Reviewing suggested word pairs."""

import re
from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListView, QTabBar, QTextBrowser, QVBoxLayout, QWidget

from hubalign.gui import theme
from hubalign.model import Suggestion, WordPair
from hubalign.model.edits import NothingToDo
from hubalign.project import Project, pairs
from hubalign.project.pairs import Verdict

THIS_ROW, ALL, KEPT = range(3)
_EMPTY = {
    THIS_ROW: "No suggestions for the words of this row.",
    ALL: "No suggestions. They come from terms that recur in the rows and are not in the dictionary.",
    KEPT: "Pairs that you accept are listed here. The aligner and the extractor both use them.",
}


class LexiconPanel(QWidget):
    decided = Signal(str)

    def __init__(self, annotator: Callable[[], str]) -> None:
        super().__init__()
        self._annotator = annotator
        self._project: Project | None = None
        self._suggestions: dict[WordPair, Suggestion] = {}
        self._verdicts: dict[WordPair, Verdict] = {}
        self._taken: list[tuple[WordPair, Verdict]] = []
        """Each decision made since the project was opened, with the verdict that it replaced."""
        self._row_text = ""
        self.shown: list[WordPair] = []
        self.tabs, self.list, self.details, self.buttons = QTabBar(), QListView(), QTextBrowser(), QHBoxLayout()
        self._lines = QStringListModel(self)
        for name in ("This row", "All", "Kept"):
            self.tabs.addTab(name)
        self.tabs.setUsesScrollButtons(False)
        self.list.setModel(self._lines)
        self.list.setAccessibleName("Word pairs")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setUniformItemSizes(True)
        self.details.setAccessibleName("Evidence and examples")
        self.column = layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget, stretch in ((self.tabs, 0), (self.list, 2), (self.details, 3)):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            layout.addWidget(widget, stretch)
        layout.insertLayout(2, self.buttons)
        self.tabs.currentChanged.connect(lambda: self._fill())
        self.list.selectionModel().currentChanged.connect(self._describe)

    @property
    def current(self) -> WordPair | None:
        row = self.list.currentIndex().row()
        return self.shown[row] if 0 <= row < len(self.shown) else None

    def show_project(self, project: Project) -> None:
        self._project, self._verdicts, self._taken = project, pairs.verdicts(project), []
        self._suggestions = {each.pair: each for each in pairs.suggestions(project)}
        self._fill()

    def show_row(self, text: str) -> None:
        if text.lower() != self._row_text:
            self._row_text = text.lower()
            if self.tabs.currentIndex() == THIS_ROW:
                self._fill()

    def show_suggestions(self, suggestions: Sequence[Suggestion]) -> None:
        """Those on screen keep their places, so that a key never lands on a pair that has just slid there."""
        fresh, current = {each.pair: each for each in suggestions}, self.current
        staying = {pair: self._suggestions[pair] for pair in self.shown if pair in self._suggestions}
        recent = {pair: self._suggestions[pair] for pair, _ in self._taken if pair in self._suggestions}
        self._suggestions = {pair: old for pair, old in staying.items() if pair in fresh or pair == current} | fresh
        self._suggestions |= recent
        self._fill(current)

    def decide(self, verdict: Verdict) -> None:
        pair, row = self.current, self.list.currentIndex().row()
        if pair is None or self._verdicts.get(pair) is verdict:
            raise NothingToDo("No pair is selected." if pair is None else "That pair is kept already.")
        before = self._verdicts.get(pair, Verdict.OPEN)
        self._store(pair, verdict)
        self._taken.append((pair, before))
        self._fill(row=row)
        self.decided.emit(f"{verdict.capitalize()}: {_line(pair)}")

    def take_back(self) -> None:
        if not self._taken:
            raise NothingToDo("There is no decision to take back.")
        self._store(*self._taken[-1])
        pair, _ = self._taken.pop()
        self._fill(pair)
        self.decided.emit(f"Took back the decision on {_line(pair)}")

    def step(self, step: int) -> None:
        self._select(self.list.currentIndex().row() + step)

    def next_list(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def _store(self, pair: WordPair, verdict: Verdict) -> None:
        assert self._project is not None
        pairs.decide(self._project, {pair: verdict}, self._annotator())
        self._verdicts[pair] = verdict
        if verdict is Verdict.OPEN:
            del self._verdicts[pair]

    def _fill(self, select: WordPair | None = None, row: int = 0) -> None:
        waiting = [pair for pair in self._suggestions if pair not in self._verdicts]
        kept = [pair for pair, verdict in self._verdicts.items() if verdict is Verdict.ACCEPTED]
        self.tabs.setTabText(ALL, f"All ({len(waiting)})")
        self.tabs.setTabText(KEPT, f"Kept ({len(kept)})")
        self.shown = kept if self.tabs.currentIndex() == KEPT else waiting
        if self.tabs.currentIndex() == THIS_ROW:
            text = self._row_text
            self.shown = [
                pair
                for pair in waiting
                if pair.first.lower() in text
                or (pair.second.lower() in text and re.search(_pattern(pair.second), text))
            ]
        self._lines.setStringList([_line(pair) for pair in self.shown])
        self._select(self.shown.index(select) if select in self.shown else row)
        self._describe()

    def _select(self, row: int) -> None:
        self.list.setCurrentIndex(self._lines.index(min(max(row, 0), len(self.shown) - 1)))

    def _describe(self) -> None:
        pair, dim = self.current, theme.dim(self.palette(), 0.65).name()
        if pair is None:
            self.details.setHtml(f'<p style="color:{dim}">{_EMPTY[self.tabs.currentIndex()]}</p>')
            return
        page = [f"<p><big>{escape(pair.first)}<br>{escape(pair.second)}</big></p>"]
        if found := self._suggestions.get(pair):
            page.append(f'<p style="color:{dim}">{escape(" ".join(map(str, found.evidence)))}</p>')
            for first, second, *_ in found.examples:
                page.append(f"<p>{self._marked(first, pair.first)}<br>{self._marked(second, pair.second)}</p>")
        self.details.setHtml("".join(page))

    def _marked(self, text: str, term: str) -> str:
        colour = theme.tint(self.palette(), theme.DOUBTFUL, 0.3).name()
        return "".join(
            f'<b style="background:{colour}">{escape(part)}</b>' if index % 2 else escape(part)
            for index, part in enumerate(re.split(f"({_pattern(term)})", text))
        )


def _line(pair: WordPair) -> str:
    return f"{pair.first}  –  {pair.second}"


def _pattern(term: str) -> str:
    """Finds the term in running text: in any case, with hyphens for spaces, and in the plural."""
    if not term.isascii():
        return f"(?i:{re.escape(term)})"
    body = "[ -]+".join(map(re.escape, re.split("[ -]", term)))
    return rf"(?ai:\b{body[:-1] + '(?:y|ies)' if body.endswith('y') else body + '(?:e?s)?'}\b)"
