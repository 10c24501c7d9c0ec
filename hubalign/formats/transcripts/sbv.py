"""YouTube's SBV and SubViewer: a line such as `0:00:01.200,0:00:03.500`, then the cue's text."""

import re
from itertools import pairwise

from hubalign.formats import time_repair
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts import cues, subtitles
from hubalign.model import Unit, times

_TIMING = re.compile(r"\s*(\d+:\d\d[\d:.]*|[Na:.]*),(\d+:\d\d[\d:.]*|[Na:.]*)\s*")
_BROKEN = re.compile(r"\s*(?:\d+:\d\d:\d\d\.\S*|\S*,\d+:\d\d:\d\d\.\d+)\s*")


def read(file: InputFile) -> Document:
    """The cues' speech."""
    file.check_length()
    lines = file.text.split("\n")
    timings = {index: found for index, line in enumerate(lines) if ":" in line and (found := _TIMING.fullmatch(line))}
    if not timings:
        raise file.error("no line has times such as 0:00:01.000,0:00:02.500")
    subtitles.warn_of_heading(lines[: next(iter(timings))], file)
    units = []
    for number, (at, stop) in enumerate(pairwise([*timings, len(lines)]), 1):
        for line_number, line in enumerate(lines[at + 1 : stop], at + 2):
            if _BROKEN.fullmatch(line):
                raise file.error(f"the times {line.strip()[:60]!r} are broken or cut off", line_number)
        text = subtitles.without_styling("\n".join(lines[at + 1 : stop]).replace("[br]", "\n"))
        units.append(Unit(str(number), text, times.parse(timings[at][1]), times.parse(timings[at][2])))
    return cues.document(time_repair.repaired(units, [at + 1 for at in timings], file), file)
