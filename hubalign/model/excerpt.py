"""Some rows of a talk as a talk of their own, so that work on them does not grow with the whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from hubalign.model.link import Link, Side
from hubalign.model.transcript import AlignedBitext, Transcript

CONTEXT = 40  # rows on each side of a stretch that the aligner reads, for the word pairs and the lag that they show
FOLLOWING = 6  # rows below a fixed one that are aligned again


@dataclass(frozen=True)
class Excerpt:
    """Some rows as a talk of their own, and where they stand in the whole."""

    bitext: AlignedBitext
    rows: range
    start: tuple[int, int]
    """The rows, and their first sentences, as the whole talk numbers them."""

    @classmethod
    def around(cls, whole: AlignedBitext, rows: range, context: int = 0) -> "Excerpt":
        """These rows, with `context` more on each side."""
        links = whole.links
        rows = range(max(rows.start - context, 0), min(rows.stop + context, len(links)))
        start, stop = links[rows.start].above, links[rows.stop - 1].below
        source, target = (
            Transcript(whole.on(side).language, whole.on(side).sentences[start[side] : stop[side]]) for side in Side
        )
        own = [link.shifted(-start[0], -start[1]) for link in links[rows.start : rows.stop]]
        return cls(AlignedBitext(source, target, own), rows, start)

    def placed(self, links: Iterable[Link]) -> list[Link]:
        """Rows of the excerpt, numbered as in the whole."""
        return [link.shifted(*self.start) for link in links]
