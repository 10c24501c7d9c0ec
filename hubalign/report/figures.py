"""The report's figures. Each function gives None when there is nothing to draw."""

import io
import re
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
from hubalign.report.columns import COLUMNS, PARTS, Line

T = TypeVar("T")
Drawing = Callable[[Report], Figure | None]
MOST_BARS, MOST_LINES = 24, 7
CLOCKS = {"absolute": "seconds behind the speaker", "relative": "seconds from the talk's median start lag"}
_COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555"  # distinct to colour-blind eyes
_JAPANESE_FONTS = "Hiragino Sans", "Yu Gothic", "Meiryo", "MS Gothic", "Noto Sans CJK JP", "IPAexGothic", "IPAGothic"


def rendered(drawing: Callable[[T], Figure | None], report: T, kind: str) -> bytes | None:
    """As "png", or as "svg" to go inside a page, where the browser draws the text with its own fonts."""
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
    lines = [line for line in report.lines("effort", "talk") if line["performed"] or line["greedy"]]
    lines = sorted(lines, key=lambda line: -max(line["performed"], line["greedy"]))[:MOST_BARS]
    if not lines:
        return None
    figure, (axes,) = _figure(1 + 0.3 * len(lines))
    names = "performed", "greedy", "minimum"
    for k, name in enumerate(names):
        axes.barh(np.arange(len(lines)) + 0.27 * (k - 1), [line[name] for line in lines], 0.27)
    _name_rows(axes, [line["talk"] for line in lines])
    axes.set_xlabel("edits")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _with_legend(figure, axes.containers, [COLUMNS[name].heading for name in names])


def places(report: Report) -> Figure | None:
    table, names = report.tables["places"].astype(float), ["added", "moved", "automatic"]
    if not table[names].to_numpy().any():
        return None
    figure, (axes,) = _figure(2.3)
    for k, name in enumerate(names):
        axes.bar(table["from_share"] + 0.5 / PARTS, table[name], 0.9 / PARTS, table[names[:k]].sum(axis=1))
    axes.set(xlabel="place in the talk", ylabel="sentences", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    return _with_legend(figure, axes.containers, [COLUMNS[name].heading for name in names])


def progress(report: Report) -> Figure | None:
    series: dict[str, list[str]] = defaultdict(list)
    for time, annotator in report.confirmations:
        series[annotator].append(time)
    if not series:
        return None
    shown = sorted(series.items(), key=lambda each: -len(each[1]))[: MOST_LINES - 1]
    shown += [("Everyone", [time for time, _ in report.confirmations])] if len(series) > 1 else []
    figure, (axes,) = _figure(2.5)
    for _, times in shown:
        kept = np.unique(np.linspace(0, len(times) - 1, 300).astype(int))
        local: Any = [datetime.fromisoformat(times[k]).astimezone().replace(tzinfo=None) for k in (0, *kept)]
        axes.step(local, [0, *kept + 1], where="post")
    if (limits := axes.get_xlim())[1] - limits[0] < 1 / 1440 or report.confirmations[0][0] == report.confirmations[-1][
        0
    ]:
        axes.set_xlim(sum(limits) / 2 - 1 / 1440, sum(limits) / 2 + 1 / 1440)  # in days
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set(ylabel="rows confirmed", ylim=(0, None))
    return _with_legend(figure, axes.lines, [name or "(no name)" for name, _ in shown])


def lag_spread(report: Report) -> Figure | None:
    if not (groups := _by_clock(report, MOST_BARS)):
        return None
    heights = [0.7 + 0.36 * len(lines) for lines in groups.values()]
    figure, panels = _figure(0.3 + sum(heights), heights)
    marks = {"whislo": "p10", "q1": "q1", "med": "median", "q3": "q3", "whishi": "p90"}
    for axes, (clock, lines) in zip(panels, groups.items(), strict=True):
        boxes = []
        for k, edge in enumerate(("start", "end")):
            stats = [{mark: np.float64(line[f"{edge}_{name}"]) for mark, name in marks.items()} for line in lines]
            look: dict[str, Any] = {
                "boxprops": {"facecolor": _COLOURS[k], "linewidth": 0},
                "medianprops": {"color": "white"},
            }
            at = np.arange(len(lines)) + 0.36 * k - 0.18
            drawn = axes.bxp(
                stats,
                at,
                widths=0.3,
                orientation="horizontal",
                patch_artist=True,
                showfliers=False,
                showcaps=False,
                **look,
            )
            boxes.append(drawn["boxes"][0])
        _name_rows(axes, [line["interpreter"] for line in lines])
        axes.set_xlabel(CLOCKS[clock])
    return _with_legend(figure, boxes, ["Start lag", "End lag"])


def lag_course(report: Report) -> Figure | None:
    if not (groups := _by_clock(report, MOST_LINES)):
        return None
    figure, panels = _figure(2.5 * len(groups), [1] * len(groups))
    course = defaultdict(list)
    for line in report.lines("lag"):
        course[line["interpreter"], line["language"], line["clock"]].append(
            (line["from_share"] + 0.5 / PARTS, line["start_median"])
        )
    for axes, (clock, lines) in zip(panels, groups.items(), strict=True):
        for line in lines:
            axes.plot(*np.transpose(course[line["interpreter"], line["language"], clock]), marker="o", markersize=3)
        axes.set(xlabel="place in the talk", ylabel=CLOCKS[clock].replace(" the ", "\nthe "), xlim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(
            axes.lines, [_short(line["interpreter"]) for line in lines], loc="upper left", bbox_to_anchor=(1, 1)
        )
    return figure


def _by_clock(report: Report, most: int) -> dict[str, list[Line]]:
    """The interpreters who have the most timed rows."""
    lines = sorted(report.lines("interpreting", "interpreter"), key=lambda line: -line["lags"])
    groups = {clock: [line for line in lines if line["lags"] and line["clock"] == clock][:most] for clock in CLOCKS}
    return {clock: sorted(group, key=lambda line: line["interpreter"]) for clock, group in groups.items() if group}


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
        "font.family": ["DejaVu Sans", *(name for name in _JAPANESE_FONTS if name in installed)],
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
