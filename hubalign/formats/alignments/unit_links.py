"""Links keyed by the ids that the original files gave their units, to carry an alignment back into a corpus."""

from pathlib import Path

from hubalign.formats.tables.delimited import to_bytes
from hubalign.model import AlignedBitext, Side, Transcript, origins


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """A line for each unit in each row. `from` and `to` are character offsets, since a row may end inside a unit."""
    lines: list[list[object]] = [["row", "confirmed", "side", "unit", "from", "to"]]
    sides = [(side, side.name.lower(), origins.anchored(bitext.on(side))) for side in Side]
    for number, link in enumerate(bitext.links, 1):
        confirmed = "yes" if link.confirmed else "no"
        for side, name, transcript in sides:
            for unit, (start, stop) in _stretches(transcript, link.on(side)).items():
                lines.append([number, confirmed, name, transcript.units[unit].id, start, stop])
    return {path: to_bytes(lines, "\t")}


def _stretches(transcript: Transcript, sentences: range) -> dict[int, tuple[int, int]]:
    """For each unit that the sentences were made from, the offsets between which they lie in it."""
    stretches: dict[int, tuple[int, int]] = {}
    for index in sentences:
        if origin := transcript.sentences[index].origin:
            for unit in range(origin.first_unit, origin.last_unit + 1):
                start = origin.start if unit == origin.first_unit else 0
                stop = origin.stop if unit == origin.last_unit else len(transcript.units[unit].text)
                stretches[unit] = stretches[unit][0] if unit in stretches else start, stop
    return stretches
