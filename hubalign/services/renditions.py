"""How the other interpreters of a speech rendered the same words."""

from collections.abc import Iterable

from hubalign.effort.positions import PositionedBitext
from hubalign.model import Bitext, Link, Side, origins
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.services.teams import versions
from hubalign.storage.project import Project
from hubalign.text import tags


class Renditions:
    def __init__(self, project: Project, talk: str, listed: Iterable[Version]) -> None:
        known = {each.id: each for each in listed}
        own = known[talk]
        same = (x for x in known.values() if x.speech == own.speech and x.interpretation != own.interpretation)
        self.others = [max(group, key=lambda each: each.progress) for group in versions.grouped(same)]
        self._placed = [PositionedBitext(Editor(project, each.id).bitext) for each in self.others]
        self._positions: origins.Positions | None = None

    def of(self, bitext: Bitext, link: Link) -> list[tuple[Version, str]]:
        """For a row of the talk. Rows are matched by position, since each talk cuts the speech in its own way."""
        self._positions = self._positions or origins.Positions(bitext.source.units)
        spans = [self._positions.span(s.origin) for s in bitext.sentences(link, Side.SOURCE) if s.origin]
        found = []
        for talk, placed in zip(self.others, self._placed, strict=True) if spans else ():
            first, last = (placed.row_at(Side.SOURCE, position) for position in (spans[0][0], spans[-1][-1]))
            said = (s for row in placed.links[first : last + 1] for s in placed.bitext.sentences(row, Side.TARGET))
            found.append((talk, tags.wording(said)))
        return found
