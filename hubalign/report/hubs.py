"""The outcome of the hub paper's experiment, as a table and as a page."""

from collections.abc import Sequence

import jinja2
import numpy as np

from hubalign import RESOURCES
from hubalign.lexicon.experiment import Outcome
from hubalign.lexicon.ranking import TOPS
from hubalign.model.methods import COMPARED_METHODS

HEADINGS = ["direction", "seeds", "method", "MAP", "sd", "unseen", *(f"top-{k}" for k in TOPS), "skewness", "m/t"]


def cells(outcome: Outcome) -> list[list[str]]:
    return [
        [
            "-".join(outcome.languages),
            f"{line.share}%",
            line.method,
            *(f"{each:.1f}" for each in (line.map, line.spread, line.unseen, *line.tops)),
            f"{line.skewness:.2f}",
            " ".join(f"{neighbours}/{rounds}" for neighbours, rounds in line.settings),
        ]
        for line in outcome.lines
    ]


def table(outcomes: Sequence[Outcome], tabs: bool = False) -> str:
    """With tabs for a program, or else lined up for a reader."""
    lines = [HEADINGS, *(line for outcome in outcomes for line in cells(outcome))]
    if tabs:
        signatures = ["signature", *(outcome.signature for outcome in outcomes for _ in outcome.lines)]
        return "".join("\t".join([*line, signature]) + "\n" for line, signature in zip(lines, signatures, strict=True))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numbers = range(3, len(HEADINGS) - 1)
    padded = ([(c.rjust if k in numbers else c.ljust)(widths[k]) for k, c in enumerate(line)] for line in lines)
    return "".join("  ".join(line).rstrip() + "\n" for line in padded) + "".join(f"{e.signature}\n" for e in outcomes)


def page(outcomes: Sequence[Outcome]) -> str:
    from matplotlib.figure import Figure  # only this format waits for matplotlib

    from hubalign.report import figures

    def distributions(outcome: Outcome) -> Figure:
        figure = Figure((7.2, 3.2), layout="constrained")
        axes = figure.subplots()
        for method, n10 in outcome.n10.items():
            values = np.unique(n10[n10 > 0])
            axes.step(values, len(n10) - np.searchsorted(np.sort(n10), values), where="pre", label=method)
        axes.set(xscale="log", yscale="log", xlabel="N10", ylabel="candidates with at least that N10")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.0f}")
            axis.set_minor_formatter("")
        figure.legend(loc="outside upper right", ncols=6)
        return figure

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True)
    parts = [(each, cells(each), (figures.rendered(distributions, each, "svg") or b"").decode()) for each in outcomes]
    return environment.get_template("hubs.html").render(parts=parts, headings=HEADINGS, methods=COMPARED_METHODS)
