"""Finding and replacing text across a project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hubalign.model import AlignedBitext, Change, Progress, Sentence, Side, no_progress
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.open_version import OpenVersion, Outdated
from hubalign.services.talks import Version
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project
from hubalign.text import wording
from hubalign.text.folding import Query, Substitution

MOST_HITS = 5000


class Scope(NamedTuple):
    """Where to search."""

    sides: tuple[Side, ...] = (Side.SOURCE, Side.TARGET)
    talk: str | None = None
    """The id of one version, or None for all."""


class Hit(NamedTuple):
    """One place where the query was found."""

    talk: str
    row: int
    side: Side
    sentence: int
    text: str
    """The sentence or, for a hit `in_note`, its note."""
    span: tuple[int, int]
    facing: str
    """The other side of its row, without tags."""
    in_note: bool = False


class Rewording(NamedTuple):
    """What replacing all hits does to one sentence."""

    talk: str
    row: int
    side: Side
    sentence: int
    old: str
    new: str
    substitutions: list[Substitution]


class ReplacePlan(NamedTuple):
    """All that replacing would change. A sentence of the speaker's stands once, though it changes in each talk."""

    rewordings: list[Rewording]
    emptied: int
    """Sentences that are left alone because nothing of them would stay."""


class _CachedTalk(NamedTuple):
    head: str | None
    swapped: bool
    bitext: AlignedBitext


_cache: dict[tuple[Path, str], _CachedTalk] = {}


def find(path: Path, query: Query, scope: Scope, progress: Progress = no_progress) -> tuple[list[Hit], int]:
    """The first hits in sentences and notes, and how many there are.

    Interpreters of one speech stand together at each place in it.
    """
    placed: list[tuple[tuple[int, int, Side], Hit]] = []
    count, speeches = 0, dict[str, int]()
    with Project(path) as project:
        for talk, bitext in _talks(project, scope, progress):
            order = speeches.setdefault(talk.speech, len(speeches))
            for row, side, index, sentence in _sentences(bitext, scope):
                for text, in_note in ((sentence.text, False), (sentence.note if sentence.spans else "", True)):
                    spans = query.spans(text) if text else []
                    for span in spans[: MOST_HITS - len(placed)]:
                        link = bitext.links[row]
                        facing = wording.readable(bitext.sentences(link, side.other), bitext.on(side.other).language)
                        place = order, link.source.start if side is Side.TARGET else index, side
                        placed.append((place, Hit(talk.id, row, side, index, text, span, facing, in_note)))
                    count += len(spans)
    return [hit for _, hit in sorted(placed, key=lambda each: each[0])], count


def replace_one(editor: Editor, hit: Hit, query: Query, new: str) -> Change:
    """Replace one hit, by the same rules as all."""
    if hit.in_note:
        raise NothingToDo("That hit is in a note, and replacing leaves notes alone.")
    sentences = editor.bitext.on(hit.side).sentences
    if hit.sentence >= len(sentences) or sentences[hit.sentence].text != hit.text:
        raise NothingToDo("That sentence has changed. Search again.")
    strict = query._replace(match_case=query.match_case is not False)
    if hit.span not in strict.spans(hit.text):
        raise NothingToDo("That hit was left alone, since its case differs. Choose “Ignore case” to replace it.")
    text = strict.replaced(hit.text, new, hit.span[0])
    if text == hit.text:
        raise NothingToDo("That hit was left alone: it reads so already, or replacing it would damage a tag.")
    return editor.rewrite({(hit.side, hit.sentence): sentences[hit.sentence].with_text(text)})


def plan_replacement(
    path: Path, query: Query, scope: Scope, new: str, first: str | None = None, progress: Progress = no_progress
) -> ReplacePlan:
    """What replacing every hit would change. Nothing is stored.

    The talk with the id `first` comes first, so that its speech's sentences are corrected in it, and one undo there
    takes back all that changed in it.
    """
    rewordings, emptied, seen = [], 0, set()
    with Project(path) as project:
        for talk, bitext in _talks(project, scope, progress, first):
            for row, side, index, sentence in _sentences(bitext, scope):
                key = talk.speech if side is Side.SOURCE else talk.id, side, sentence.id, sentence.text
                if key in seen or not (substitutions := query.substitutions(sentence.text, new)):
                    continue
                seen.add(key)
                if (text := query.replaced(sentence.text, new)).strip():
                    rewordings.append(Rewording(talk.id, row, side, index, sentence.text, text, substitutions))
                else:
                    emptied += 1
    return ReplacePlan(rewordings, emptied)


def replace_all(path: Path, rewordings: Sequence[Rewording], annotator: str, progress: Progress = no_progress) -> None:
    """Make the changes of a plan, all or none, as one edit in each talk."""
    by_talk = defaultdict(list)
    for rewording in rewordings:
        by_talk[rewording.talk].append(rewording)
    with Project(path) as project, project.transaction():
        for number, (talk, wanted) in enumerate(by_talk.items()):
            progress("Replacing", number / len(by_talk))
            editor, changed = Editor(project, talk, annotator), {}
            for each in wanted:
                sentences = editor.bitext.on(each.side).sentences
                text = sentences[each.sentence].text if each.sentence < len(sentences) else None
                if text == each.old:
                    changed[each.side, each.sentence] = sentences[each.sentence].with_text(each.new)
                elif text != each.new:  # as it would be, had another talk's correction reached it
                    raise Outdated.of(project)
            if changed:
                editor.rewrite(changed, EditKind.REPLACE_ALL)


def _sentences(bitext: AlignedBitext, scope: Scope) -> Iterator[tuple[int, Side, int, Sentence]]:
    """Each sentence in the scope, after its row, its side and its index."""
    for row, link in enumerate(bitext.links):
        for side, index in link.members(scope.sides):
            yield row, side, index, bitext.on(side).sentences[index]


def _talks(
    project: Project, scope: Scope, progress: Progress, first: str | None = None
) -> Iterator[tuple[Version, AlignedBitext]]:
    """A talk is read again only if it has changed since the last search."""
    listed = sorted(talks.listed(project), key=lambda talk: talk.id != first)
    for key in _cache.keys() - {(project.path, talk.id) for talk in listed}:
        del _cache[key]
    for number, talk in enumerate(listed):
        if scope.talk in (None, talk.id):
            progress("Searching", number / len(listed))
            cached = _cache.get((project.path, talk.id))
            if cached is None or (cached.head, cached.swapped) != (talk.head, talk.swapped):
                version = OpenVersion(project, talk.id)
                cached = _CachedTalk(version.head, version.stored.swapped, version.bitext)
                _cache[project.path, talk.id] = cached
            yield talk, cached.bitext
