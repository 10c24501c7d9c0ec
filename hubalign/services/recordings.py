"""The recordings that go with a project's talks. They stay outside the project file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hubalign.audio.playback import AudioTrack, Stretch
from hubalign.formats.output import make_folder, write_bytes
from hubalign.languages.dictionaries.cache import cache_folder
from hubalign.model import FileError, Progress, Recording, Side, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.storage import recordings, versions
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest


def attach(project: Project, version: str, chosen: Sequence[Recording | None]) -> None:
    """Set each side's recording. The speaker's goes to all talks of the speech, the other to all versions."""
    with project.transaction():
        own = versions.by_id(project, version)
        for side in Side:
            wanted = recordings.slots(own, side)
            if recordings.first(project, wanted) != chosen[side]:
                for each in versions.of_talk(project, own.record.talk):
                    for slot in recordings.slots(each, side):
                        recordings.clear(project, slot)
                recordings.put(project, wanted[-1], chosen[side])


def relocate(project: Project, old: Path, new: Path) -> None:
    """Follow a recording that has moved, and look in its new folder for others that have gone from the old one."""
    with project.transaction():
        for slot, recording in recordings.every(project).items():
            path = Path(recording.path)
            moved = new if path == old else new.with_name(path.name)
            if path.parent == old.parent and moved.is_file() and not path.is_file():
                recordings.put(project, slot, recording._replace(path=str(moved)))


def tracks(path: Path) -> list[AudioTrack]:
    """A file's audio tracks."""
    from hubalign.audio import decoder

    return decoder.tracks(path)


def check(recordings: Sequence[Recording]) -> None:
    """Raise the error that playing these would."""
    from hubalign.audio import decoder

    decoder.check(recordings)


def clip(stretches: Sequence[Stretch], speed: float = 1) -> bytes:
    """The samples to play for these stretches."""
    from hubalign.audio import decoder

    return decoder.clip(stretches, speed)


def waveform(recording: Recording, progress: Progress = no_progress) -> bytes:
    """A recording's peaks. Reading hours of sound takes seconds, so they are kept in the user's cache."""
    path = Path(recording.path)
    with translate_os_errors(path):
        stamp = ascii(
            (path.resolve(), path.stat().st_size, path.stat().st_mtime_ns, recording.channel, recording.track)
        )
    kept = cache_folder() / "waveforms" / digest([stamp])
    with suppress(OSError):
        size, _, peaks = kept.read_bytes().partition(b"\n")
        if size == b"%d" % len(peaks):  # otherwise it has been cut off
            return peaks
    from hubalign.audio import decoder

    peaks = decoder.peaks(recording, progress)
    with suppress(FileError):
        make_folder(kept.parent)
        with suppress(OSError):  # a bad file may be write-protected too, which on Windows bars deleting it
            kept.chmod(0o600)
            kept.unlink()
        write_bytes(kept, b"%d\n" % len(peaks) + peaks)
    return peaks
