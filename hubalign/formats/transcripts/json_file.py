"""JSON files, which are either a bitext or a speech recogniser's output."""

from pathlib import Path

from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts import whisper
from hubalign.model import Bitext


def read(file: InputFile) -> Document:
    parsed = bitext_json.parsed(file.text if file.chosen_encoding else file.data, file.path)
    if whisper.recognises(parsed):
        return whisper.read(parsed, file)
    return Document.of(bitext_json.bitext(parsed, file.path))


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    return {path: bitext_json.write(bitext)}
