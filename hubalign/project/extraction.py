"""Running the lexicon extractor over a project. It only reads, so it can run in a process of its own."""

from collections import defaultdict
from pathlib import Path

from hubalign.lexicon.extractor import TextRow
from hubalign.lexicon.known import Known
from hubalign.lexicon.suggesting import suggest
from hubalign.model import Link, Progress, Side, WordPair, quiet
from hubalign.model.pair import Extraction, Need, Phrase
from hubalign.project import pairs, talks
from hubalign.project.editor import Editor
from hubalign.project.store import Project
from hubalign.text import meanings, tags


def extract(path: Path, method: str = "best", progress: Progress = quiet) -> Extraction:
    """Best first, for every pair of languages in the project. Talks in both directions count together."""
    meanings.prepare(progress)
    rows: dict[tuple[str, str], list[TextRow]] = defaultdict(list)
    found = []
    with Project(path) as project:
        listed = talks.listed(project)
        for number, talk in enumerate(listed):
            progress("Reading the talks", 0.2 * number / len(listed))
            bitext = Editor(project, talk.id).bitext
            order = WordPair.of(bitext.source.language, "", bitext.target.language, "")
            sides = sorted(Side, key=lambda side: bitext.on(side).language != order.first_language)
            for row, link in enumerate(bitext.links or () if len(order.languages) == 2 else ()):
                first, second = (" ".join(tags.plain(s.text) for s in bitext.sentences(link, side)) for side in sides)
                rows[order.first_language, order.second_language].append(
                    TextRow(first, second, _belief(link), talk.id, row)
                )
        glossary = pairs.glossary(project)
        for languages, each in rows.items():
            known = Known(languages, [(p.first, p.second) for p in glossary if p.languages == set(languages)])
            texts = {k: extra for k in (0, 1) if (extra := pairs.extra_sentences(project, languages[k]))}
            found += suggest(known, each, texts, lambda doing, share: progress(doing, 0.2 + 0.8 * share))
    message = None if found else Phrase(Need.NOTHING_NEW if rows else Need.TALKS, {})
    return Extraction(sorted(found, key=lambda suggestion: -suggestion.score), message)


def _belief(link: Link) -> float:
    """Even a wrong row is mostly right about which words go together."""
    return 1 if link.confirmed else 0.9 if link.confidence is None else 0.5 + 0.4 * link.confidence
