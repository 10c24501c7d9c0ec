"""Running the lexicon extractor over a project. It only reads, so it can run in a process of its own."""

from collections import defaultdict
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from hubalign.jobs import executors
from hubalign.languages import meanings
from hubalign.lexicon.collection import TalkText, Text
from hubalign.lexicon.known import Known
from hubalign.lexicon.suggesting import Queue
from hubalign.model import HubalignError, Progress, WordPair, no_progress
from hubalign.model.methods import LEXICON_METHODS
from hubalign.model.word_pair import Extraction, Need, Phrase
from hubalign.services import talks, word_pairs
from hubalign.services.editor import Editor
from hubalign.services.word_pairs import Verdict
from hubalign.storage import lexicon
from hubalign.storage.project import Project

__all__ = ["Extraction", "extract"]

Languages = tuple[str, str]
_LARGE = 5_000_000  # characters of new text that repay starting other processes


class _Memory:
    """What has been read from one project, and worked out from it."""

    def __init__(self) -> None:
        self.talks: dict[tuple[str, str | None], tuple[Languages, TalkText]] = {}
        self.texts: dict[str, Text] = {}
        self.queues: dict[Languages, Queue] = {}


@lru_cache(maxsize=1)
def _memory(_project: Path) -> _Memory:
    return _Memory()


def extract(path: Path | str, method: str = "best", progress: Progress = no_progress) -> Extraction:
    """For every pair of languages in the project. Talks in both directions count together.

    What a call works out is kept, and the next one on that project does again only what has changed since.
    """
    if method not in LEXICON_METHODS:
        raise HubalignError(f"There is no method {method!r}. The methods are {', '.join(LEXICON_METHODS)}.")
    meanings.prepare(progress)
    try:
        return _extract(Path(path), _memory(Path(path).absolute()), method, progress)
    except BaseException:
        _memory.cache_clear()  # it may have been left half updated
        raise


def _extract(path: Path, memory: _Memory, method: str, progress: Progress) -> Extraction:
    with Project(path) as project:
        groups, verdicts = _talks(project, memory, progress), word_pairs.verdicts(project)
        languages, seen = {text.id: text.language for text in sorted(lexicon.texts(project))}, memory.texts
        memory.texts = {text: seen.get(text) or lexicon.sentences(project, text) for text in languages}
    unread = sum(sum(map(len, sentences)) for text, sentences in memory.texts.items() if text not in seen)
    memory.queues = {each: memory.queues.get(each) or Queue(each) for each in groups}
    found = []
    with executors.executor(large=unread > _LARGE) as executor:
        for number, (both, queue) in enumerate(memory.queues.items()):

            def report(doing: str, share: float, done: int = number) -> None:
                progress(doing, 0.15 + 0.85 * (done + share) / len(groups))

            decided = {(p.first, p.second): verdict for p, verdict in verdicts.items() if p.languages == set(both)}
            known = Known([pair for pair, verdict in decided.items() if verdict is Verdict.ACCEPTED])
            extra = [[memory.texts[text] for text, its in languages.items() if its == each] for each in both]
            found.append(queue.refresh(groups[both], extra, known, decided, method, executor, report))
    suggestions = [each for turn in zip_longest(*(each.suggestions for each in found)) for each in turn if each]
    return Extraction(suggestions, None if suggestions else found[0].message if found else Phrase(Need.TALKS.value, {}))


def _talks(project: Project, memory: _Memory, progress: Progress) -> dict[Languages, list[TalkText]]:
    states = [(version.id, version.head) for version in talks.counting(talks.listed(project))]
    memory.talks = {state: memory.talks[state] for state in states if state in memory.talks}
    groups = defaultdict(list)
    for number, state in enumerate(states):
        if state not in memory.talks:
            progress("Reading the talks", 0.15 * number / len(states))
            bitext = Editor(project, state[0]).bitext
            first, _, second, _ = WordPair.of(bitext.source.language, "", bitext.target.language, "")
            memory.talks[state] = (first, second), TalkText.of(state[0], bitext, first)
        languages, text = memory.talks[state]
        if languages[0] != languages[1]:
            groups[languages].append(text)
    return groups
