"""JSON files, which are a bitext, a speech recogniser's output or TED's subtitles."""

from pathlib import Path

from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile, NotATranscript
from hubalign.formats.transcripts import ted, whisper
from hubalign.model import Bitext


def read(file: InputFile) -> Document:
    """A talk, or one side of it."""
    parsed = bitext_json.parsed(file.text if file.chosen_encoding else file.data, file.path)
    if whisper.recognises(parsed):
        return whisper.read(parsed, file)
    if ted.recognises(parsed):
        return ted.read(parsed, file)
    if not isinstance(parsed, dict) or parsed.keys().isdisjoint(("source", "target", "links")):
        raise NotATranscript(
            file.path, 'this is neither a bitext, with "source" and "target", nor a list of "segments"'
        )
    return Document.of(bitext_json.bitext(parsed, file.path))


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    """The bitext file."""
    return {path: bitext_json.write(bitext)}
