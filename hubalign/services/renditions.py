"""How the other interpreters of a speech rendered the same words."""

from collections.abc import Iterable

from hubalign.effort.positions import PositionedBitext
from hubalign.model import Bitext, Link, Side
from hubalign.model.edits.carry_over import LetterMap
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.storage.project import Project
from hubalign.text.wording import readable


class Renditions:
    """The other talks of one talk's speech, each in the version that counts."""

    def __init__(self, project: Project, version: str, listed: Iterable[Version]) -> None:
        known = {each.id: each for each in listed}
        own = known[version]
        same = (x for x in known.values() if x.speech == own.speech and x.talk != own.talk)
        self.others = talks.counting(same)
        self._placed = [PositionedBitext(Editor(project, each.id).bitext) for each in self.others]
        self._letters: list[LetterMap] = []

    def of(self, bitext: Bitext, link: Link) -> list[tuple[Version, str]]:
        """What each of them says for a row. Rows are matched by position, since each talk has its own cuts."""
        self._letters = self._letters or [
            LetterMap(bitext.source.units, each.bitext.source.units) for each in self._placed
        ]
        held = [sentence.origin for sentence in bitext.sentences(link, Side.SOURCE) if sentence.origin]
        found = []
        for version, placed, letters in zip(self.others, self._placed, self._letters, strict=True) if held else ():
            there = letters.reach(range(letters.old.span(held[0]).start, letters.old.span(held[-1]).stop))
            rows = (
                placed.links[placed.row_at(Side.SOURCE, there[0]) : placed.row_at(Side.SOURCE, there[-1]) + 1]
                if there
                else []
            )
            said = [sentence for row in rows for sentence in placed.bitext.sentences(row, Side.TARGET)]
            found.append((version, readable(said, placed.bitext.target.language)))
        return found
