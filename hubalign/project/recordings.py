"""The recordings that go with a project's talks. They stay outside the project file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hubalign.formats import files
from hubalign.model import FileError, Progress, Recording, Side, quiet
from hubalign.model.sound import Stretch
from hubalign.project import talks
from hubalign.project.store import Project, digest
from hubalign.text.cache import cache_folder


def attach(project: Project, talk: str, chosen: Sequence[Recording | None]) -> None:
    with project.transaction() as db:
        for side in Side:
            talks.set_recording(db, project.path, talk, side, chosen[side])


def relocate(project: Project, old: Path, new: Path) -> None:
    """Other recordings that have gone from the old folder are looked for in the new one."""
    with project.transaction() as db:
        for talk, side in ((talk.id, side) for talk in talks.listed(project) for side in Side):
            if (each := talks.recording(project, talk, side)) and (path := Path(each.path)).parent == old.parent:
                moved = new if path == old else new.with_name(path.name)
                if moved.is_file() and not path.is_file():
                    talks.set_recording(db, project.path, talk, side, each._replace(path=str(moved)))


def check(recordings: Sequence[Recording]) -> None:
    """Raise the error that playing these would."""
    from hubalign.formats import sound

    sound.check(recordings)


def clip(stretches: Sequence[Stretch], speed: float = 1) -> bytes:
    """The samples to play for these stretches."""
    from hubalign.formats import sound

    return sound.clip(stretches, speed)


def waveform(recording: Recording, progress: Progress = quiet) -> bytes:
    """Reading hours of sound takes seconds, so the peaks are kept in the user's cache."""
    path = Path(recording.path)
    with files.blaming(path):
        stamp = ascii((path.resolve(), path.stat().st_size, path.stat().st_mtime_ns, recording.channel))
    kept = cache_folder() / "waveforms" / digest([stamp])
    if kept.is_file():
        return kept.read_bytes()
    from hubalign.formats import sound

    peaks = sound.peaks(recording, progress)
    with suppress(FileError):
        files.make_folder(kept.parent)
        files.write_bytes(kept, peaks)
    return peaks
