"""SRT and WebVTT. A cue starts at its timing line, so missing numbers and missing blank lines do no harm."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from hubalign.formats import export_fields, time_repair
from hubalign.formats.document import Document
from hubalign.formats.input import CONTROL, InputFile
from hubalign.formats.transcripts import cues, speaker_labels
from hubalign.languages import named_language
from hubalign.model import AlignedBitext, Bitext, Side, Unit, times

_TIMING = re.compile(r"\s*+([^\s>]{0,40}?)\s*+-{1,2}>\s*+(\S*+)(?:\s++\w+:\S++)*+\s*")
_USUAL_TIME = re.compile(r"(\d\d):(\d\d):(\d\d)[,.](\d{3})")
_CLOCK = re.compile(r"\d:\d|NaN:", re.IGNORECASE)
_BROKEN = re.compile(r"\s*\d\d?:\d\d:\d\d[,.]\d{3}\s*(?:-.*)?|\s*\d\d?:\d\d.*-->.*")
_CLASSES = r"(?:\.[\w#-]++)*+"
_VOICE = re.compile(rf"<(?!(?<=[a-zA-Z0-9]<)v [a-z]+ )v{_CLASSES} ([^<>]+)>")
# Only styling goes. Anything else in brackets, such as <laugh>, {F um} or a<b and c>d, is part of the transcript.
_STYLE = re.compile(
    rf"</?(?:[ibu]|(?-i:[scv]|lang)|ruby|em|strong){_CLASSES}(?: +(?:style|class|id|lang|color) ?=[^<>]*| *)>"
    r"|</?(?:font|span)(?:[ .][^<>]*)?>|<rt>[^<>]*(?:</rt>)?"
    r"|\{\\[^{}]*\}|\{/?[ibu]\}|\{y:\w+\}"
    rf"|(?-i:{_VOICE.pattern}|<lang{_CLASSES} [\w-]+>)|<\d+:[\d:.]+>",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br ?/?>|\\N")
_HIGHLIGHT_END = re.compile(r"</(?:[ub]|font|c|span)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:\w{2,8}|#\w{1,7});")
_BRACE = re.compile(r"\{(?=\\|/?[ibu]\}|y:)", re.IGNORECASE)  # one that would open a style
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


def read(file: InputFile) -> Document:
    """The cues' speech, without styling and repeats."""
    file.check_length()
    lines, has_header = file.text.split("\n"), file.text.lstrip().startswith("WEBVTT")
    is_vtt = has_header or file.path.suffix.lower() == ".vtt"
    timings = {index: found for index, line in enumerate(lines) if "->" in line and (found := _timing(line))}
    if not timings and not has_header:
        raise file.error("no line has times such as 00:00:01,000 --> 00:00:02,500")
    if not is_vtt:
        warn_of_heading(lines[: next(iter(timings))], file)
    marked_up: list[Unit] = []
    for at, stop in pairwise([*timings, len(lines)]):
        start, end = (_time(written, file, at + 1) for written in timings[at].groups())
        body = lines[at + 1 : stop]
        if not body and stop == len(lines) and (end is None or end < (start or 0)):
            raise file.error("the file is cut off", at + 1)
        name = lines[at - 1].strip() if at and (at < 2 or not lines[at - 2].strip()) else ""
        text = _cue_text(_cue_lines(body, is_vtt, followed=stop < len(lines)), at + 2, file)
        marked_up.append(Unit(name or str(len(marked_up) + 1), text, start, end))
    marked_up = time_repair.repaired(marked_up, [at + 1 for at in timings], file)
    if _HIGHLIGHT_END.search(file.text):
        marked_up = _without_highlighting(marked_up)
    units = [unit for cue in marked_up for unit in speaker_labels.divided(cue, _turns(cue.text), file)]
    declared = re.search(r"^Language: *(\S+)", file.text[:500], re.MULTILINE) if is_vtt else None
    return cues.document(units, file, named_language(declared[1]) if declared else None)


def warn_of_heading(lines: Sequence[str], file: InputFile) -> None:
    """Say so if the lines before the first cue hold more than its number."""
    for number, line in enumerate(lines, 1):
        if any(map(str.isalpha, line)):
            file.warn(f"what stands before the first cue was left out: {line.strip()[:60]!r}", number)
            return


def without_styling(text: str) -> str:
    """A cue's text without its styling, entities and blank lines."""
    if "<" in text or "{" in text or "\\" in text:
        text = _STYLE.sub("", _LINE_BREAK.sub("\n", text)).replace("\\h", " ")
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(found.group()), text)
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _timing(line: str) -> re.Match[str] | None:
    if line.strip() == "-->" or _CLOCK.search(line) or line.lower().count("nan") == 2:
        return _TIMING.fullmatch(line)
    return None


def _time(written: str, file: InputFile, line: int) -> float | None:
    if usual := _USUAL_TIME.fullmatch(written):  # much faster than trying every spelling
        hours, minutes, milliseconds = int(usual[1]), int(usual[2]), int(usual[3] + usual[4])
        return (3_600_000 * hours + 60_000 * minutes + milliseconds) / 1000
    seconds = times.parse(written)
    if seconds is None and not time_repair.is_missing(written):
        raise file.error(f"{written[:40]!r} is not a time", line)
    return seconds


def _cue_lines(body: list[str], is_vtt: bool, followed: bool) -> list[str]:
    """The lines up to the next timing line, without the next cue's name and without WebVTT's notes and styles."""
    if followed and len(body) > 1 and body[-1].strip():
        set_off, numeric = not body[-2].strip(), body[-1].strip().lstrip("\ufeff").isdecimal()
        if set_off if is_vtt else numeric:
            body = body[:-1]
    if is_vtt:
        for index in range(1, len(body)):
            if not body[index - 1] and _VTT_BLOCK.match(body[index]):
                return body[:index]
    return body


def _cue_text(lines: list[str], first_line: int, file: InputFile) -> str:
    """A cue that has lost its timing line stands here as more text, after its number. The text is kept."""
    kept = []
    for index, line in enumerate(lines):
        if ":" in line and _BROKEN.fullmatch(line):
            raise file.error(f"the times {line.strip()[:60]!r} are broken or cut off", first_line + index)
        if index > 1 and line.strip().isdecimal() and not lines[index - 1].strip():
            file.warn("the cue has no times; any text of its own was joined to the cue before", first_line + index)
        else:
            kept.append(line)
    return "\n".join(kept).strip()


def _without_highlighting(marked_up: Sequence[Unit]) -> list[Unit]:
    """Recognisers can repeat a cue for each of its words, with that word marked. Such a run is one cue."""
    whole: list[Unit] = []
    shown, reached = "", None  # the run's text, and how far its highlight has come
    for cue in marked_up:
        text, ends = without_styling(cue.text), list(_HIGHLIGHT_END.finditer(cue.text))
        highlight = len(without_styling(cue.text[: ends[-1].start()])) if ends else None
        if highlight is None:  # the text is shown plain in a pause between two words
            goes_on = reached is not None and reached < len(shown)
        else:
            goes_on = highlight < len(text) if reached is None else highlight > reached
        if whole and text == shown and goes_on:
            ends_at = (end for end in (whole[-1].end, cue.end) if end is not None)
            whole[-1] = whole[-1]._replace(end=max(ends_at, default=None))
            reached = reached if highlight is None else highlight
        else:
            whole.append(cue)
            shown, reached = text, highlight
    return whole


def _turns(marked_up: str) -> list[tuple[str | None, str]]:
    """Each voice in a cue, with what it says."""
    if "<v" not in marked_up:
        return [(None, without_styling(marked_up))]
    unnamed, *parts = _VOICE.split(marked_up)
    turns: list[tuple[str | None, str]] = []
    for name, said in [("", unnamed), *zip(parts[::2], parts[1::2], strict=True)]:
        speaker, text = without_styling(name) or None, without_styling(said)
        if text and turns and turns[-1][0] == speaker:
            turns[-1] = speaker, f"{turns[-1][1]}\n{text}"
        elif text:
            turns.append((speaker, text))
    return turns or [(None, "")]


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    """Bilingual subtitles in SRT."""
    return {path: to_bytes(bitext, is_vtt=False)}


def to_bytes(bitext: Bitext, is_vtt: bool) -> bytes:
    """A cue for each row, with the speaker's words over the interpreter's, shown while the speaker says them."""
    assert isinstance(bitext, AlignedBitext)
    blocks = ["WEBVTT"] if is_vtt else []
    for number, (link, span) in enumerate(zip(bitext.links, _cue_times(bitext), strict=True), 1):
        timing = " --> ".join(_clock(time, "." if is_vtt else ",") for time in span)
        texts = (_escaped(export_fields.joined(bitext, link, side), is_vtt) for side in Side)
        blocks.append("\n".join([str(number), timing, *filter(None, texts)]))
    return "".join(f"{block}\n\n" for block in blocks).encode()


def _cue_times(bitext: AlignedBitext) -> Iterator[tuple[int, int]]:
    """Milliseconds, with no cue starting before the one above it."""
    spans = export_fields.laid_out(bitext)
    timed = [side for side in Side if any(each.start is not None for each in bitext.on(side).sentences)]
    leading = timed[0] if timed else Side.SOURCE
    previous_start = 0
    for link in bitext.links:
        side = leading if link.on(leading) else leading.other
        first, last = link.on(side)[0], link.on(side)[-1]
        start, end = spans[side][first][0], spans[side][last][1]
        length = end - start
        if side is not leading and timed == [leading]:
            start = previous_start
        elif side is not leading:
            start -= round(1000 * (bitext.offset or 0))
        previous_start = max(start, previous_start)
        yield previous_start, previous_start + length


def _clock(milliseconds: int, decimal_mark: str) -> str:
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal_mark}{fraction:03}"


def _escaped(text: str, is_vtt: bool) -> str:
    """On one line. Many players show SRT's entities as they stand, so there only what would be misread is escaped."""
    text = " ".join(CONTROL.sub(" ", text).split())
    if is_vtt or without_styling(text) != text or "-->" in text:
        return _BRACE.sub("&#123;", html.escape(text, quote=False)).replace("\\", "&#92;")
    return text
