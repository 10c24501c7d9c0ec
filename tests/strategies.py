"""Random alignments for property tests."""

from hypothesis import strategies as st

from hubalign.model import chain


@st.composite
def alignments(draw, sources, targets, longest=3):
    shapes = []
    while sources or targets:
        a = draw(st.integers(0 if targets else 1, min(sources, longest)))
        b = draw(st.integers(0 if a else 1, min(targets, longest)))
        shapes.append((a, b))
        sources, targets = sources - a, targets - b
    return chain(shapes)


@st.composite
def alignment_pairs(draw, most, longest=3):
    sources, targets = draw(st.integers(0, most)), draw(st.integers(1, most))
    return draw(alignments(sources, targets, longest)), draw(alignments(sources, targets))


def shapes(links):
    return [link.shape for link in links]


def is_valid(links, sources, targets):
    laid = chain(shapes(links))
    return (
        [(link.source.start, link.target.start) for link in links] == [(x.source.start, x.target.start) for x in laid]
        and sum(len(link.source) for link in links) == sources
        and sum(len(link.target) for link in links) == targets
    )
