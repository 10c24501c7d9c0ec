"""The reference links that the project holds, which are model-labelled."""

from pathlib import Path

from hubalign.model import AlignedBitext, Bitext, Link, chain

FOLDER = Path(__file__).parents[1] / "labels"


def files(corpus: str) -> list[Path]:
    """A corpus's label files, each named for its talk."""
    return sorted((FOLDER / corpus).glob("*.txt"))


def read(path: Path) -> list[Link]:
    """The links in a label file. Each line has source indices, a colon and target indices."""
    lines = [line.split(":") for line in path.read_text("ascii").splitlines() if line.strip()]
    listed = [([*map(int, sources.split())], [*map(int, targets.split())]) for sources, targets in lines]
    links = chain((len(sources), len(targets)) for sources, targets in listed)
    if listed != [(list(link.source), list(link.target)) for link in links]:
        raise SystemExit(f"{path}: the links do not hold every sentence once, in order")
    return links


def join(path: Path, talk: Bitext) -> AlignedBitext:
    """The talk with the links of a label file."""
    links = read(path)
    if links[-1].below != (len(talk.source.sentences), len(talk.target.sentences)):
        raise SystemExit(f"{path}: the links are for another number of sentences than the transcripts have")
    return talk.with_links(links)
