"""The report's figures. Each function gives None when there is nothing to draw."""

import io
import re
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib import dates, font_manager, rcsetup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hubalign.formats.input import CONTROL
from hubalign.report.builder import Report
from hubalign.report.columns import PARTS, TABLES, TableLine
from hubalign.report.lags import Centre

T = TypeVar("T")
Drawing = Callable[[Report], Figure | None]
MOST_BARS, MOST_LINES = 24, 7
_LAG_AXES = {
    Centre.KNOWN_OFFSET: "seconds behind the speaker",
    Centre.SPEECH: "seconds from the speech's median start lag",
    Centre.TALK: "seconds from the talk's median start lag",
}
_MINUTE = 1 / 1440  # on an axis of dates, which counts days
_COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555"  # distinct to colour-blind eyes
_FALLBACK_FONTS = (  # for the scripts that matplotlib's own font lacks
    *("Hiragino Sans", "Yu Gothic", "Meiryo", "MS Gothic", "Noto Sans CJK JP", "IPAexGothic", "IPAGothic"),
    *("PingFang SC", "Microsoft YaHei", "Apple SD Gothic Neo", "Malgun Gothic"),
    *("Thonburi", "Leelawadee UI", "Noto Sans Thai"),
)


def rendered(drawing: Callable[[T], Figure | None], report: T, kind: str) -> bytes | None:
    """A figure as "png", or as "svg" to go inside a page, where the browser draws the text with its own fonts."""
    with matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        if (figure := drawing(report)) is None:
            return None
        file = io.BytesIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type") if kind == "svg" else ())
        figure.savefig(file, format=kind, dpi=192, metadata=blank)
    data = file.getvalue()
    return re.sub(rb'<g id="[^"]*"', b"<g", data[data.index(b"<svg") :]) if kind == "svg" else data


def effort_by_talk(report: Report) -> Figure | None:
    """Bars of the three counts, for the talks that cost most."""
    lines = [line for line in report.lines("effort", "talk") if line["performed"] or line["greedy"]]
    lines = sorted(lines, key=lambda line: -max(line["performed"], line["greedy"]))[:MOST_BARS]
    if not lines:
        return None
    figure, (axes,) = _figure(1 + 0.3 * len(lines))
    names = "performed", "greedy", "minimum"
    for shift, name in zip((-0.27, 0, 0.27), names, strict=True):
        axes.barh(np.arange(len(lines)) + shift, [line[name] for line in lines], 0.27)
    _name_rows(axes, [line["talk"] for line in lines])
    axes.set_xlabel("edits")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _with_legend(figure, axes.containers, [TABLES["effort"][name].heading for name in names])


def places(report: Report) -> Figure | None:
    """Stacked bars of the edits in each tenth of a talk."""
    table, names = report.tables["places"].astype(float), ["added", "moved", "automatic"]
    if not table[names].to_numpy().any():
        return None
    figure, (axes,) = _figure(2.3)
    for layer, name in enumerate(names):
        below = table[names[:layer]].sum(axis=1)
        axes.bar(table["from_share"] + 0.5 / PARTS, table[name], width=0.9 / PARTS, bottom=below)
    axes.set(xlabel="place in the talk", ylabel="sentences", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    return _with_legend(figure, axes.containers, [TABLES["effort"][name].heading for name in names])


def progress(report: Report) -> Figure | None:
    """The rows confirmed over time by each annotator, and those of them that are in the versions that count."""
    by_annotator = defaultdict(list)
    for confirmation in report.confirmations:
        by_annotator[confirmation.annotator or "(no name)"].append(confirmation.time)
    if not by_annotator:
        return None
    shown = sorted(by_annotator.items(), key=lambda each: -len(each[1]))[: MOST_LINES - 1]
    counting = [each.time for each in report.confirmations if each.counting]
    if counting and (len(by_annotator) > 1 or len(counting) < len(report.confirmations)):
        shown.append(("Project", counting))
    figure, (axes,) = _figure(2.5)
    for _, times in shown:
        kept = np.unique(np.linspace(0, len(times) - 1, 300).astype(int))
        local: Any = [datetime.fromisoformat(times[index]).astimezone().replace(tzinfo=None) for index in (0, *kept)]
        axes.step(local, [0, *kept + 1], where="post")
    left, right = axes.get_xlim()
    if right - left < _MINUTE or report.confirmations[0].time == report.confirmations[-1].time:
        axes.set_xlim((left + right) / 2 - _MINUTE, (left + right) / 2 + _MINUTE)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set(ylabel="rows confirmed", ylim=(0, None))
    return _with_legend(figure, axes.lines, [name for name, _ in shown])


def lag_spread(report: Report) -> Figure | None:
    """Boxes of each interpreter's start and end lags, with a panel for each thing that lags are measured from."""
    if not (groups := _by_centre(report, MOST_BARS)):
        return None
    heights = [0.7 + 0.36 * len(lines) for lines in groups.values()]
    figure, panels = _figure(0.3 + sum(heights), heights)
    marks = {"whislo": "p10", "q1": "q1", "med": "median", "q3": "q3", "whishi": "p90"}
    boxes = {}
    for axes, (centre, lines) in zip(panels, groups.items(), strict=True):
        for edge, shift, colour in (("start", -0.18, _COLOURS[0]), ("end", 0.18, _COLOURS[1])):
            drawn = axes.bxp(
                [{mark: np.float64(line[f"{edge}_{name}"]) for mark, name in marks.items()} for line in lines],
                np.arange(len(lines)) + shift,
                widths=0.3,
                orientation="horizontal",
                patch_artist=True,
                showfliers=False,
                showcaps=False,
                boxprops={"facecolor": colour, "linewidth": 0},
                medianprops={"color": "white"},
            )
            boxes[f"{edge.capitalize()} lag"] = drawn["boxes"][0]
        _name_rows(axes, [line["interpreter"] for line in lines])
        axes.set_xlabel(_LAG_AXES[centre])
    return _with_legend(figure, list(boxes.values()), list(boxes))


def lag_course(report: Report) -> Figure | None:
    """Lines of each interpreter's median start lag over the tenths of a talk."""
    if not (groups := _by_centre(report, MOST_LINES)):
        return None
    figure, panels = _figure(2.5 * len(groups), [1] * len(groups))
    course = defaultdict(list)
    for line in report.lines("lag"):
        point = line["from_share"] + 0.5 / PARTS, np.float64(line["start_median"])
        course[line["interpreter"], line["language"], line["clock"]].append(point)
    for axes, (centre, lines) in zip(panels, groups.items(), strict=True):
        for line in lines:
            points = course[line["interpreter"], line["language"], line["clock"]]
            axes.plot(*np.transpose(points), marker="o", markersize=3)
        axes.set(xlabel="place in the talk", ylabel=textwrap.fill(_LAG_AXES[centre], 26), xlim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        names = [_short(line["interpreter"]) for line in lines]
        axes.legend(axes.lines, names, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def _by_centre(report: Report, most: int) -> dict[Centre, list[TableLine]]:
    """The interpreters who have the most lags, by what those are measured from."""
    groups = {}
    lines = sorted(report.lines("interpreting", "interpreter"), key=lambda line: -line["lags"])
    for centre in Centre:
        if chosen := [line for line in lines if line["lags"] and line["centred_on"] == centre.value][:most]:
            groups[centre] = sorted(chosen, key=lambda line: line["interpreter"])
    return groups


def _figure(inches: float, heights: Sequence[float] = (1,)) -> tuple[Figure, list[Axes]]:
    figure = Figure((7.2, inches), layout="constrained")
    return figure, list(figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0])


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), map(_short, names))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="y", visible=False)


def _with_legend(figure: Figure, marks: Sequence[Any], names: Sequence[str]) -> Figure:
    figure.legend(list(marks), list(map(_short, names)), loc="outside upper right", ncols=4)
    return figure


def _short(name: str) -> str:
    """The middle gives way, since the names of versions and interpreters differ at the end."""
    name = " ".join(CONTROL.sub(" ", name).split())
    half = 14 if name.isascii() else 9
    return name if len(name) <= 2 * half + 1 else f"{name[:half]}…{name[-half:]}"


@cache
def _style() -> dict[Any, Any]:
    installed = font_manager.get_font_names()
    return {
        "font.family": ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)],
        "font.size": 8.5,
        "svg.fonttype": "none",
        "svg.hashsalt": "hubalign",
        "text.parse_math": False,
        "text.usetex": False,
        "axes.prop_cycle": rcsetup.cycler(color=_COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.color": "#e6e9ee",
        "legend.frameon": False,
    }
