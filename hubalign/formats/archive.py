"""The zip archives that Word and Excel files are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from hubalign.formats.input import InputFile

LARGEST_UNPACKED = 128 * 2**20  # bytes, without pictures and embedded files
MOST_PARTS = 50_000
_CHUNK = 2**17  # bytes
_ATTACHMENT_FOLDERS = "/media/", "/embeddings/", "/fonts/"


class Archive:
    """An archive within the limits. Its `names` are those of its parts, but for pictures and embedded files."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        if file.data.count(b"PK\x01\x02") > MOST_PARTS:  # counted before the list of parts is built
            raise file.error(f"the file has more than the limit of {MOST_PARTS:,} parts")
        with self._translate_errors():
            self._zip = zipfile.ZipFile(io.BytesIO(file.data))
        parts = [part for part in self._zip.infolist() if not _is_attachment(part.filename)]
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // 2**20
            raise file.error(f"unpacked, the file is larger than the limit of {limit} MB; split it")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise file.error("the file is packed in a way that Word and Excel do not use; save it again")
        self.names = [part.filename for part in parts]

    def chunks(self, name: str) -> Iterator[bytes]:
        """A part, unpacked a piece at a time. One that is longer than it says counts as damaged."""
        with self._translate_errors(), self._zip.open(name) as part:
            while chunk := part.read(_CHUNK):
                yield chunk

    def read(self, name: str) -> bytes:
        """A whole part."""
        return b"".join(self.chunks(name))

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
            cause = "the file is damaged, cut off or locked with a password, or is not what its ending says"
            raise self._file.error(cause) from error


def _is_attachment(name: str) -> bool:
    return any(folder in name for folder in _ATTACHMENT_FOLDERS) and not name.endswith(".xml")
