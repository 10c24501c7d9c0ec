"""The zip archives that Word and Excel files are."""

import io
import zipfile
import zlib

from hubalign.formats.input import InputFile

LARGEST_UNPACKED = 512 * 2**20  # bytes


def members(file: InputFile) -> dict[str, bytes]:
    """The XML parts, by name. Pictures are not unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
            if sum(each.file_size for each in parts) > LARGEST_UNPACKED:
                raise file.error(f"unpacked, the file is larger than the limit of {LARGEST_UNPACKED // 2**20} MB")
            return {each.filename: archive.open(each).read(each.file_size + 1) for each in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise file.error(
            "the file is damaged, cut off or locked with a password, or is not what its ending says"
        ) from error
