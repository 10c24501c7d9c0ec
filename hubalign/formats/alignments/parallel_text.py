"""Line-parallel text: a file for each side, with a row on each line."""

from pathlib import Path

from hubalign.formats.export_fields import joined, side_names
from hubalign.formats.input import CONTROL
from hubalign.model import AlignedBitext, Side


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """Two files, each with its side's language before the ending."""
    files = {}
    for side, name in zip(Side, side_names(bitext), strict=True):
        lines = (_on_one_line(joined(bitext, link, side)) for link in bitext.links)
        files[path.with_name(f"{path.stem}.{name}{path.suffix}")] = "".join(lines).encode()
    return files


def _on_one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else CONTROL.sub(" ", text)).split()) + "\n"
