"""The recordings that go with a project's talks. They stay outside the project file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hubalign.audio.playback import Stretch
from hubalign.formats.output import make_folder, write_bytes
from hubalign.languages.cache import cache_folder
from hubalign.model import FileError, Progress, Recording, Side, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.services import talks
from hubalign.storage.project import Project, digest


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
    from hubalign.audio import decoder

    decoder.check(recordings)


def clip(stretches: Sequence[Stretch], speed: float = 1) -> bytes:
    """The samples to play for these stretches."""
    from hubalign.audio import decoder

    return decoder.clip(stretches, speed)


def waveform(recording: Recording, progress: Progress = no_progress) -> bytes:
    """Reading hours of sound takes seconds, so the peaks are kept in the user's cache."""
    path = Path(recording.path)
    with translate_os_errors(path):
        stamp = ascii((path.resolve(), path.stat().st_size, path.stat().st_mtime_ns, recording.channel))
    kept = cache_folder() / "waveforms" / digest([stamp])
    if kept.is_file():
        return kept.read_bytes()
    from hubalign.audio import decoder

    peaks = decoder.peaks(recording, progress)
    with suppress(FileError):
        make_folder(kept.parent)
        write_bytes(kept, peaks)
    return peaks
