"""An alignment as a web page, side by side."""

from html import escape
from pathlib import Path

from hubalign import RESOURCES
from hubalign.formats.input import CONTROL
from hubalign.model import Bitext, Sentence, Side, times
from hubalign.text import tags


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    style = (RESOURCES / "page.css").read_text(encoding="utf-8")
    lines = [
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(path.stem)}</title>',
        f'<style>{style}</style>\n<h1>{escape(path.stem)}</h1>\n<table class="rows">',
        "<thead><tr><th>Row</th><th>Speaker</th><th>Interpreter</th></tr></thead>",
    ]
    for number, link in enumerate(bitext.links or (), 1):
        cells = (
            f'<td lang="{escape(bitext.on(side).language)}">'
            + (
                "".join(map(_sentence, bitext.sentences(link, side)))
                or f"<small>{'omitted' if side else 'added'}</small>"
            )
            + "</td>"
            for side in Side
        )
        lines.append(f"<tr><th>{number}{' ✓' * link.confirmed}</th>{''.join(cells)}</tr>")
    return {path: CONTROL.sub(" ", "\n".join([*lines, "</table>\n</html>\n"])).encode()}


def _sentence(sentence: Sentence) -> str:
    span = "–".join(times.to_text(time, 1) for time in (sentence.start, sentence.end) if time is not None)
    parts, at = [f"<p><small>{escape(' '.join(filter(None, (span, sentence.speaker))))}</small> "], 0
    for start, stop in tags.tag_spans(sentence.text):
        parts += [escape(sentence.text[at:start]), f'<span class="tag">{escape(sentence.text[start:stop])}</span>']
        at = stop
    parts += [escape(sentence.text[at:]), *(f" <mark>{escape(label)}</mark>" for label in sentence.labels)]
    return "".join(parts) + (f"<br><i>{escape(sentence.note)}</i>" if sentence.note else "") + "</p>"
