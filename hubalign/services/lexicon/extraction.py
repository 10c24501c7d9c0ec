"""Running the lexicon extractor over a project. It only reads, so it can run in a process of its own."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from hubalign.jobs import executors
from hubalign.languages.dictionaries import meanings
from hubalign.lexicon.corpus.cache import PlainText
from hubalign.lexicon.corpus.talks import TalkText
from hubalign.lexicon.queue.suggestion_queue import SuggestionQueue
from hubalign.lexicon.seeds import SeedLexicon
from hubalign.model import HubalignError, Progress, WordPair, no_progress
from hubalign.model.methods import LEXICON_METHODS
from hubalign.model.word_pair import ExtractionResult, QueueNotice
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage import lexicon
from hubalign.storage.project import Project

LanguagePair = tuple[str, str]
"""In the order that a `WordPair` has them."""

_LARGE_TEXT = 5_000_000  # characters of new text that repay starting other processes
_READING_SHARE = 0.15  # of the progress bar


class _TalkWithLanguages(NamedTuple):
    languages: LanguagePair
    text: TalkText


class _ExtractionCache:
    """What has been read from one project, and worked out from it."""

    def __init__(self) -> None:
        self.talks: dict[tuple[str, str | None], _TalkWithLanguages] = {}
        """By a version's id and its last log entry."""
        self.extra_texts: dict[str, PlainText] = {}
        """By id."""
        self.queues: dict[LanguagePair, SuggestionQueue] = {}


@lru_cache(maxsize=1)
def _cache_for(_project: Path) -> _ExtractionCache:
    return _ExtractionCache()


def extract(path: Path | str, method: str = "best", progress: Progress = no_progress) -> ExtractionResult:
    """The suggestions for every pair of languages in a project. Talks in both directions count together.

    What a call works out is kept, and the next one on that project does again only what has changed since.
    """
    if method not in LEXICON_METHODS:
        raise HubalignError(f"There is no method {method!r}. The methods are {', '.join(LEXICON_METHODS)}.")
    meanings.prepare(progress)
    try:
        return _extract(Path(path), _cache_for(Path(path).absolute()), method, progress)
    except BaseException:
        _cache_for.cache_clear()  # it may have been left half updated
        raise


def _extract(path: Path, cache: _ExtractionCache, method: str, progress: Progress) -> ExtractionResult:
    with Project(path) as project:
        talks_by_languages = _read_talks(project, cache, progress)
        texts_by_language, new_characters = _read_extra_texts(project, cache)
        verdicts = word_pairs.verdicts(project)
    cache.queues = {
        languages: cache.queues.get(languages) or SuggestionQueue(languages) for languages in talks_by_languages
    }
    found = []
    with executors.executor(large=new_characters > _LARGE_TEXT) as executor:
        for number, (languages, queue) in enumerate(cache.queues.items()):

            def report(step: str, share: float, done: int = number) -> None:
                progress(step, _READING_SHARE + (1 - _READING_SHARE) * (done + share) / len(cache.queues))

            decided = {
                (pair.first, pair.second): verdict
                for pair, verdict in verdicts.items()
                if pair.languages == set(languages)
            }
            seeds = SeedLexicon([pair for pair, verdict in decided.items() if verdict is Verdict.ACCEPTED])
            extra = [texts_by_language.get(language, []) for language in languages]
            found.append(queue.refresh(talks_by_languages[languages], extra, seeds, decided, method, executor, report))
    return _interleaved(found)


def _interleaved(found: list[ExtractionResult]) -> ExtractionResult:
    """One queue, which takes from each pair of languages in turn."""
    turns = zip_longest(*(extraction.suggestions for extraction in found))
    suggestions = [suggestion for suggestion in chain.from_iterable(turns) if suggestion is not None]
    if suggestions:
        return ExtractionResult(suggestions)
    return ExtractionResult([], found[0].message if found else QueueNotice.TALKS.filled())


def _read_talks(project: Project, cache: _ExtractionCache, progress: Progress) -> dict[LanguagePair, list[TalkText]]:
    """The version of each talk that counts, unless both its sides are in one language."""
    versions = talks.counting(talks.listed(project))
    before, cache.talks = cache.talks, {}
    by_languages = defaultdict(list)
    for number, version in enumerate(versions):
        talk = before.get((version.id, version.head))
        if talk is None:
            progress("Reading the talks", _READING_SHARE * number / len(versions))
            bitext = Editor(project, version.id).bitext
            order = WordPair.of(bitext.source.language, "", bitext.target.language, "")
            text = TalkText.of(version.id, bitext, order.first_language)
            talk = _TalkWithLanguages((order.first_language, order.second_language), text)
        cache.talks[version.id, version.head] = talk
        if len(set(talk.languages)) == 2:
            by_languages[talk.languages].append(talk.text)
    return by_languages


def _read_extra_texts(project: Project, cache: _ExtractionCache) -> tuple[dict[str, list[PlainText]], int]:
    """The unaligned texts by language, and the number of characters in those that had not been read before."""
    before, cache.extra_texts = cache.extra_texts, {}
    by_language, new_characters = defaultdict(list), 0
    for heading in sorted(lexicon.texts(project)):
        text = before.get(heading.id)
        if text is None:
            text = lexicon.sentences(project, heading.id)
            new_characters += sum(map(len, text))
        cache.extra_texts[heading.id] = text
        by_language[heading.language].append(text)
    return by_language, new_characters
