"""Small talks and projects for tests."""

from contextlib import contextmanager

from hubalign.model import Bitext, Sentence, Transcript, chain
from hubalign.services import talks, teams
from hubalign.services.editor import Editor
from hubalign.storage.project import Project


def bitext(source, target, links=None, languages=("ja", "en")):
    sides = ([each if isinstance(each, Sentence) else Sentence(each) for each in side] for side in (source, target))
    talk = Bitext(*(Transcript(language, side) for language, side in zip(languages, sides, strict=True)))
    return talk if links is None else talk.with_links(links)


def numbered(shapes):
    """A timed talk with rows of these shapes. Each sentence takes four seconds, and the interpreter is two behind."""
    links = chain(shapes)
    source = [Sentence(f"第{k}文です。", 4.0 * k, 4.0 * k + 3) for k in range(links[-1].source.stop)]
    target = [Sentence(f"This is sentence {k}.", 4.0 * k + 2, 4.0 * k + 5) for k in range(links[-1].target.stop)]
    return bitext(source, target, links)


def project_with(path, **bitexts):
    """Gives the path. Each keyword names a talk."""
    with Project(path, create=True) as project:
        talks.add(project, [talks.NewTalk(name, each, "imported") for name, each in bitexts.items()], "")
    return path


@contextmanager
def opened(path, name, annotator=""):
    """An editor on the talk of that name."""
    with Project(path) as project:
        project.read("PRAGMA synchronous = OFF")
        yield Editor(project, talks.named(project, [name])[0].id, annotator)


def listed(path):
    with Project(path) as project:
        return {talk.name: talk for talk in talks.listed(project)}


def handed(office, assignee, *names):
    path = office.with_stem(assignee)
    teams.hand_out(office, [listed(office)[name].id for name in names], path, assignee, "Manager")
    return path


def rendition(interpreter):
    """Six 1:1 rows of one and the same speech."""
    source = [Sentence(f"これは、第{k}文です。", 4.0 * k, 4.0 * k + 3) for k in range(6)]
    target = [Sentence(f"{interpreter} says sentence {k}.", 4.0 * k + 2, 4.0 * k + 5) for k in range(6)]
    return bitext(source, target, chain([(1, 1)] * 6))


def retype(editor, side, index, text):
    editor.rewrite({(side, index): editor.bitext.on(side).sentences[index].with_text(text)})
