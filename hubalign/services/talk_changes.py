"""Changes to a talk as a whole: its name, its sides, its transcripts, and whether it is listed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import ReadOptions
from hubalign.formats.reader import Reader
from hubalign.model import FileError, HubalignError, Side, Transcript, origins
from hubalign.model.edits.carry_over import CarryOver, carry_over
from hubalign.services import corrections, talks
from hubalign.services.editor import Editor
from hubalign.services.open_version import OpenVersion
from hubalign.storage import decisions, recordings, settings, speeches, versions
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project
from hubalign.storage.versions import StoredVersion

_RELATED = 0.5  # the share of its letters that a corrected file has in common with the transcript, at least


def rename(project: Project, version: str, name: str) -> None:
    """Give a talk another name. Its other versions, such as `talk (Ben)`, follow."""
    if not (name := " ".join(name.split())):
        raise HubalignError("A talk needs a name.")
    with project.transaction():
        own = versions.by_id(project, version)
        for stored in _with_side_versions(project, own):
            new = name + stored.record.name.removeprefix(own.record.name)
            if new != stored.record.name and versions.is_taken(project, new):
                raise HubalignError(f"The project has a talk named {new!r} already.")
            versions.put(project, stored.record._replace(name=new))


def remove(project: Project, version: str) -> list[str]:
    """Take a talk out of every list, count and export, until it is restored. Gives the names that were removed.

    Its other versions, such as `talk (Ben)`, go with it. One of those can also be removed alone.
    """
    with project.transaction():
        own = versions.by_id(project, version)
        gone = [] if own.record.removed else [each.record for each in _with_side_versions(project, own)]
        for record in gone:
            versions.put(project, record._replace(removed=True))
    return [record.name for record in gone]


def restore(project: Project, version: str) -> list[str]:
    """Bring a removed talk back, with the corrections that its speech has had since. Gives the names that came back."""
    names = []
    with project.transaction():
        own = versions.by_id(project, version)
        for stored in _with_side_versions(project, own) if own.record.removed else ():
            names.append(talks.free_name(stored.record.name, lambda name: versions.is_taken(project, name)))
            versions.put(project, stored.record._replace(name=names[-1], removed=False))
            corrections.catch_up(project, stored.speech, only=stored.record.id)
    return names


def swap_sides(project: Project, version: str, annotator: str = "") -> None:
    """Make the interpreter's transcript the speaker's and the reverse, in all versions of a talk. All work is kept."""
    with project.transaction():
        before = OpenVersion(project, version)
        talk = versions.talk(project, before.stored.record.talk)
        assert talk is not None
        if talk.swapped_speech is None:
            versions.add_talk(project, talk._replace(swapped_speech=talks.speech_of(project, before.bitext.target)))
        held = recordings.slots(before.stored, Side.SOURCE)
        if (shared := recordings.first(project, held[1:])) is not None:  # the talk leaves the speech that holds it
            recordings.put(project, held[1], shared)
        decisions.record(project, Topic.SWAPPED, {(talk.id,): not before.stored.swapped}, annotator)
        after = versions.by_id(project, version)
        *_, own, speech = recordings.slots(after, Side.SOURCE)
        if not recordings.is_set(project, speech) and (recording := recordings.first(project, [own])):
            recordings.put(project, speech, recording)
            recordings.clear(project, own)
        corrections.catch_up(project, after.speech)


class Replaced(NamedTuple):
    """What replacing a transcript did to one version."""

    name: str
    reworded: int
    retimed: int
    unconfirmed: list[int]
    """The rows to read again, counted from 1."""
    lost: list[tuple[str, str]]
    """What could not be carried over, and the words that it was on."""
    overwritten: list[str]
    kept: list[str]
    units: tuple[int, int]
    """How many units the transcript had, and has now."""

    @classmethod
    def of(cls, name: str, carried: CarryOver) -> "Replaced":
        """What carrying the work over came to."""
        lost = [
            (f"the {span.kind} {span.value!r}" if span.value else f"a {span.kind}", words)
            for span, words in carried.lost
        ]
        rows, units = [row + 1 for row in carried.unconfirmed], carried.change.units
        assert units is not None
        counts = len(units.before), len(units.after)
        return cls(name, carried.reworded, carried.retimed, rows, lost, carried.overwritten, carried.kept, counts)

    def notes(self) -> Iterator[str]:
        """What the user should be told."""
        yield f"{self.name}: sentences reworded, added or left out: {self.reworded}; retimed: {self.retimed}"
        if self.unconfirmed:
            rows = ", ".join(map(str, self.unconfirmed))
            yield f"{self.name}: no longer confirmed, since their text changed: rows {rows}"
        for what, words in self.lost:
            yield f"{self.name}: {what} was not carried over, since its words are gone: {words}"
        for text in self.overwritten:
            yield f"{self.name}: the file's wording took the place of a correction made here: {text}"
        for text in self.kept:
            yield f"{self.name}: the file words a sentence differently that keeps its correction: {text}"
        if self.units[0] != self.units[1]:
            yield f"{self.name}: its {self.units[0]} original units, with their ids, are now the file's {self.units[1]}"


class ReplaceResult(NamedTuple):
    """What replacing transcripts did: nothing, if the files are those that the talk has."""

    versions: list[Replaced]
    warnings: list[FileError]

    def notes(self) -> Iterator[str]:
        """What the user should be told."""
        yield from map(str, self.warnings)
        for version in self.versions:
            yield from version.notes()
        if not self.versions:
            yield "The talk has these transcripts already, so nothing changed."


def replace_transcripts(
    project: Path, version: str, files: Mapping[Side, Path], annotator: str = "", options: ReadOptions | None = None
) -> ReplaceResult:
    """Put corrected files in the place of a talk's transcripts. The speaker's is replaced in all talks of the speech.

    Each side is one edit, which can be undone.
    """
    with Project(project) as opened:
        editor, warnings = Editor(opened, version, annotator), list[FileError]()
        source, target = editor.bitext.source.language, editor.bitext.target.language
        reader = Reader(
            replace(options or ReadOptions(), source_language=source, target_language=target), warnings.append
        )
        read = {side: reader.transcript(path, side) for side, path in files.items()}
        with opened.transaction():
            done = [each for side, new in read.items() for each in take_transcript(editor, side, new, [files[side]])]
    return ReplaceResult(done, warnings)


def take_transcript(editor: Editor, side: Side, new: Transcript, files: Sequence[Path]) -> list[Replaced]:
    """As `replace_transcripts`, for a transcript that has been read from `files`."""
    from rapidfuzz.distance import Indel

    new, project = _as_it_reads(new), editor.project
    if not Indel.normalized_similarity(
        talks.wording(editor.bitext.on(side)), talks.wording(new), score_cutoff=_RELATED
    ):
        raise FileError(
            files[-1] if side else files[0],
            f"this has too little in common with the transcript of {editor.name!r} to be a correction of it",
        )
    if (carried := carry_over(editor.bitext, side, new)) is None:
        return []
    with project.transaction():
        editor.edit(EditKind.TRANSCRIPT, carried.change)
        settings.add_source_files(project, files)
        if side is Side.SOURCE:
            speeches.put(project, editor.stored.speech, talks.wording(new))
    others = [Replaced.of(effect.name, effect.carried) for effect in editor.effects if effect.carried]
    return [Replaced.of(editor.name, carried), *others]


def _as_it_reads(file: Transcript) -> Transcript:
    """An exported bitext file has the old units beside sentences that may have been corrected. The sentences hold."""
    for sentence in file.sentences if file.units else ():
        said = origins.sentence_at(file.units, sentence.origin) if sentence.origin else None
        if (
            said is None
            or origins.without_spaces(said.text) != origins.without_spaces(sentence.text)
            or (said.start, said.end) != (sentence.start, sentence.end)
        ):
            return origins.anchored(replace(file, units=()))
    return origins.anchored(file)


def _with_side_versions(project: Project, own: StoredVersion) -> list[StoredVersion]:
    """A version, and those of its talk that are named after it."""
    return [
        each
        for each in versions.of_talk(project, own.record.talk)
        if each.record.id == own.record.id
        or (each.record.removed == own.record.removed and each.record.name.startswith(f"{own.record.name} ("))
    ]
