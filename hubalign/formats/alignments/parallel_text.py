"""Line-parallel text: a file for each side, with a row on each line."""

from pathlib import Path

from hubalign.formats.export_fields import joined, side_names
from hubalign.formats.input import CONTROL
from hubalign.model import Bitext, Side


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    return {
        path.with_name(f"{path.stem}.{name}{path.suffix}"): "".join(
            " ".join(CONTROL.sub(" ", joined(bitext, link, side)).split()) + "\n" for link in bitext.links or ()
        ).encode()
        for side, name in zip(Side, side_names(bitext), strict=True)
    }
