"""Every letter of a file's speech ends up in a sentence exactly once, or a message says what was left out."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hubalign.formats import read_bitext
from hubalign.model import FileError
from tests.formats.samples import clock, docx, eaf, heard, paragraph, saved, srt

_WORDS = [
    *("we", "saw", "bees", "Time", "speaker", "text", "English", "No.", "Mr.", "end", "NA", "R&D", "café"),
    *("1,", "2,", "3;", "10:30", "2.5", "2020", "so,", "it.", "Why?", "“yes”", "(F um)", "<laugh>", "-", "|"),
]
_SPEECH = st.lists(st.lists(st.sampled_from(_WORDS), min_size=1, max_size=7).map(" ".join), min_size=1, max_size=6)


def _xml(text):
    return text.replace("&", "&amp;").replace("<", "&lt;")


def _each(line, head=""):
    def written(said):
        return head + "".join(line.format(t=text, a=a, b=b, A=clock(a), B=clock(b)) for text, a, b in said)

    return written


WRITERS = {
    "lines.txt": _each("{t}\n"),
    "log.txt": _each("[{A} --> {B}] {t}\n"),
    "stamps.txt": _each("[{A}] {t}\n"),
    "a.srt": lambda said: srt(*said),
    "a.vtt": _each("{A} --> {B}\n{t}\n\n", "WEBVTT\n\n"),
    "a.sbv": _each("{A},{B}\n{t}\n\n"),
    "a.tsv": _each("{a}\t{b}\t{t}\n"),
    "a.csv": _each('{a},{b},"{t}"\n', "start,end,text\n"),
    "a.json": lambda said: json.dumps([{"text": text, "start": a, "end": b} for text, a, b in said]),
    "a.eaf": lambda said: eaf(en=[(_xml(text), a, b) for text, a, b in said]),
    "a.docx": lambda said: docx("".join(paragraph(_xml(text)) for text, _, _ in said)),
}


def letters(texts):
    return "".join(filter(str.isalnum, "".join(texts)))


@pytest.mark.parametrize("name", WRITERS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(speech=_SPEECH)
def test_every_letter_is_read_once_and_in_order(tmp_path, name, speech):
    # A line of prose that opens with a figure may be a code or a time, and is then refused or read as one.
    speech = [f"and {text}" for text in speech]
    path = saved(tmp_path, name, WRITERS[name]([(text, 3 * k + 0.5, 3 * k + 2.5) for k, text in enumerate(speech)]))
    sentences, _ = heard(path)
    assert letters(sentence.text for sentence in sentences) == letters(speech)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.srt", "Lost words\n\n" + srt(("Hello.", 1, 2))),
        ("a.tsv", "Lost words\nstart\tend\ttext\n1\t2\tHello.\n"),
        ("a.txt", "Lost words\n0001 - 00:01:000-00:02:000 I:\nHello.\n"),
        ("a.txt", "Lost words\n[00:01.000 --> 00:02.000] Hello.\n[00:02.000 --> 00:03.000] Hi.\n"),
    ],
)
def test_text_above_a_transcript_is_named_when_it_is_left_out(tmp_path, name, text):
    sentences, warnings = heard(saved(tmp_path, name, text))
    assert sentences[0].text == "Hello." and "'Lost words'" in warnings


def test_a_tier_of_speech_that_is_not_taken_is_named(tmp_path):
    tiers = {"speaker": [("こんにちは。", 0, 2)], "interpreter": [("Hello.", 1, 3)], "chair": [("Quiet.", 0, 9)]}
    warnings = []
    read_bitext(saved(tmp_path, "a.eaf", eaf(**tiers)), warn=warnings.append)
    assert ["left out: 'chair'" in each.cause for each in warnings] == [True]


def test_json_of_another_kind_is_refused(tmp_path):
    with pytest.raises(FileError, match="neither a bitext"):
        heard(saved(tmp_path, "a.json", '{"title": "Bees"}'))
