"""One small talk, written out in each format by hand."""

import io
import json
import zipfile

from hubalign.formats import read_document, read_transcript

SAID = [("Good morning, all.", 0.5, 2.0), ("NA", 2.5, 4.0), ("007 is here; 彼です。", 64.25, 66.0)]

EAF = """<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT><HEADER TIME_UNITS="milliseconds">
<MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/elsewhere/my%20talk.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="1500"/></HEADER>
<TIME_ORDER>{slots}</TIME_ORDER>
{tiers}
</ANNOTATION_DOCUMENT>"""


def eaf(**tiers):
    slots, written = [], []
    for name, units in tiers.items():
        written.append(f'<TIER TIER_ID="{name}">')
        for text, *span in units:
            k = len(slots)
            slots += [f'<TIME_SLOT TIME_SLOT_ID="t{k + n}" TIME_VALUE="{1000 * t:.0f}"/>' for n, t in enumerate(span)]
            written.append(
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{k}" '
                f'TIME_SLOT_REF1="t{k}" TIME_SLOT_REF2="t{k + 1}">'
                f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
        written.append("</TIER>")
    return EAF.format(slots="\n".join(slots), tiers="\n".join(written))


def docx(body):
    file = io.BytesIO()
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    return file.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def clock(seconds, mark="."):
    return f"00:{seconds // 60:02.0f}:{seconds % 60:06.3f}".replace(".", mark)


_POINTS = "".join(f'<tli id="T{time}" time="{time}"/>' for _, *span in SAID for time in span)
_EVENTS = "\n".join(f'<event start="T{a}" end="T{b}">{text}</event>' for text, a, b in SAID)
TEXTS = {
    "a.eaf": eaf(en=SAID),
    "a.exb": f'<basic-transcription>{_POINTS}\n<tier type="t" display-name="en">{_EVENTS}</tier></basic-transcription>',
    "a.TextGrid": 'File type = "ooTextFile"\nObject class = "TextGrid"\n0\n66\n<exists>\n1\n"IntervalTier"\n"en"\n'
    + "0 66 3\n"
    + "".join(f'{a}\n{b} ! a comment\n"{text}"\n' for text, a, b in SAID),
    "a.srt": "".join(
        f"{k}\n{clock(a, ',')} --> {clock(b, ',')}\n<i>{t}</i>\n\n" for k, (t, a, b) in enumerate(SAID, 1)
    ),
    "a.vtt": "WEBVTT\n\n"
    + "".join(f"NOTE x\n\nc\n{clock(a)[3:]} --> {clock(b)} line:1\n<v A>{t}\n\n" for t, a, b in SAID),
    "a.sbv": "".join(f"{clock(a)[1:]},{clock(b)[1:]}\n{t}\n\n" for t, a, b in SAID),
    "a.log": "".join(f"[{clock(a)[3:]} --> {clock(b)[3:]}]  {t}\n" for t, a, b in SAID),
    "a.OStt": "".join(f"P {100 * a} {100 * a} {t[0]}\nC {100 * a} {100 * b}  {t}\n" for t, a, b in SAID),
    "a.json": json.dumps(
        {"segments": [{"start": a, "end": b, "text": f" {t}"} for t, a, b in SAID]}, ensure_ascii=False, indent=1
    ),
    "a.tsv": "start\tend\ttext\n" + "".join(f"{a}\t{b}\t{text}\n" for text, a, b in SAID),
    "a.csv": "".join(f'"{text}",{a},{b}\n' for text, a, b in SAID),
    "a.ciair": "".join(
        f"000{k} - {clock(a, ':')[3:]}-{clock(b, ':')[3:]} I:\n{t}\n" for k, (t, a, b) in enumerate(SAID)
    ),
}


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def segments(path):
    tiers = read_document(path, warn=lambda _: None).tiers
    return {tier.name: [(unit.text, unit.start, unit.end) for unit in tier.units if unit.text] for tier in tiers}


def srt(*cues):
    """Each cue is its text, its start and its end."""
    return "".join(f"{k}\n{clock(a, ',')} --> {clock(b, ',')}\n{text}\n\n" for k, (text, a, b) in enumerate(cues, 1))


def in_turn(*texts):
    """Cues of two seconds each, one after another."""
    return [(text, 2 * k, 2 * k + 2) for k, text in enumerate(texts)]


def heard(path, choice=None):
    """A transcript's sentences, and the reader's warnings as one text."""
    warnings = []
    sentences = read_transcript(path, choice, warn=warnings.append).sentences
    return sentences, "\n".join(map(str, warnings))


def texts(sentences):
    return [sentence.text for sentence in sentences]


def timed(sentences):
    return [(sentence.text, sentence.start, sentence.end) for sentence in sentences]
