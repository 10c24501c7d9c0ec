"""The results of the hub paper's experiment, as a table and as a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import jinja2
import numpy as np

from hubalign import RESOURCES
from hubalign.lexicon.evaluation import TOP_RANKS, ExperimentResult
from hubalign.model.methods import COMPARED_METHODS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NUMBER_HEADINGS = ["MAP", "sd", "unseen", *(f"top-{ranks}" for ranks in TOP_RANKS), "skewness"]
_HEADINGS = ["direction", "seeds", "method", *_NUMBER_HEADINGS, "m/t"]


class _DirectionSection(NamedTuple):
    result: ExperimentResult
    lines: list[list[str]]
    figure: str
    """In SVG."""


def text_table(results: Sequence[ExperimentResult]) -> str:
    """The scores in columns, for a reader, with each direction's signature below."""
    lines = [_HEADINGS, *(line for result in results for line in _lines(result))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    printed = []
    for line in lines:
        padded = [
            cell.rjust(width) if heading in _NUMBER_HEADINGS else cell.ljust(width)
            for cell, heading, width in zip(line, _HEADINGS, widths, strict=True)
        ]
        printed.append("  ".join(padded).rstrip())
    printed += [result.signature for result in results]
    return "\n".join(printed) + "\n"


def tsv_table(results: Sequence[ExperimentResult]) -> str:
    """The scores with tabs between, for a program, with the signature on every line."""
    lines = [[*_HEADINGS, "signature"]]
    for result in results:
        lines += [[*line, result.signature] for line in _lines(result)]
    return "".join("\t".join(line) + "\n" for line in lines)


def html_page(results: Sequence[ExperimentResult]) -> str:
    """A page with the scores, the distributions of N10, and the worst hubs."""
    from hubalign.report import figures  # only this format waits for matplotlib

    sections = []
    for result in results:
        svg = figures.rendered(_n10_figure, result, "svg") or b""
        sections.append(_DirectionSection(result, _lines(result), svg.decode()))
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True)
    return environment.get_template("hubs.html").render(sections=sections, headings=_HEADINGS, methods=COMPARED_METHODS)


def _lines(result: ExperimentResult) -> list[list[str]]:
    lines = []
    for scores in result.scores:
        percentages = scores.map, scores.map_deviation, scores.unseen_map, *scores.top_accuracies
        lines.append(
            [
                "-".join(result.languages),
                f"{scores.seed_share}%",
                scores.method,
                *(f"{percentage:.1f}" for percentage in percentages),
                f"{scores.skewness:.2f}",
                " ".join(f"{setting.neighbours}/{setting.rounds}" for setting in scores.settings),
            ]
        )
    return lines


def _n10_figure(result: ExperimentResult) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure((7.2, 3.2), layout="constrained")
    axes = figure.subplots()
    for method, n10 in result.n10.items():
        values = np.unique(n10[n10 > 0])
        at_least = len(n10) - np.searchsorted(np.sort(n10), values)
        axes.step(values, at_least, where="pre", label=method)
    axes.set(xscale="log", yscale="log", xlabel="N10", ylabel="candidates with at least that N10")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
        axis.set_minor_formatter("")
    figure.legend(loc="outside upper right", ncols=6)
    return figure
