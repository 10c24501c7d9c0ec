"""WebVTT, which differs so little from SRT that `subtitles` does the work for both."""

from pathlib import Path

from hubalign.formats.transcripts import subtitles
from hubalign.model import Bitext

read = subtitles.read


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    """Bilingual subtitles."""
    return {path: subtitles.to_bytes(bitext, is_vtt=True)}
