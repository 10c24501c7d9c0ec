"""Links keyed by the ids that the original files gave their units, to carry an alignment back into a corpus."""

from pathlib import Path

from hubalign.formats.tables.delimited import to_bytes
from hubalign.model import Bitext, Side, origins


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    """A line for each unit in each row. `from` and `to` are character offsets, since a row may end inside a unit."""
    lines: list[list[object]] = [["row", "confirmed", "side", "unit", "from", "to"]]
    sides = [origins.anchored(bitext.on(side)) for side in Side]
    for number, link in enumerate(bitext.links or (), 1):
        for side in Side:
            units, parts = sides[side].units, dict[int, tuple[int, int]]()
            for first, start, last, stop in filter(None, (sides[side].sentences[k].origin for k in link.on(side))):
                for unit in range(first, last + 1):
                    begins = parts[unit][0] if unit in parts else start if unit == first else 0
                    parts[unit] = begins, stop if unit == last else len(units[unit].text)
            state = "yes" if link.confirmed else "no"
            lines += [[number, state, side.name.lower(), units[unit].id, *span] for unit, span in parts.items()]
    return {path: to_bytes(lines, "\t")}
