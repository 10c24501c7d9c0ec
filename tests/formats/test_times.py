import json

import pytest

from hubalign.formats import ReadOptions, read_bitext
from hubalign.model import FileError
from tests.formats.samples import SAID, TEXTS, heard, saved, segments, srt, texts, timed


@pytest.mark.parametrize(
    ("name", "old", "new", "place"),
    [
        ("a.srt", "00:00:04,000", "00:00:01,000", "line 6"),
        ("a.srt", "00:00:04,000", "", "line 6"),
        ("a.vtt", "00:00:04.000", "NaN:NaN:NaN.NaN", "line 12"),
        ("a.sbv", "0:00:04.000", "0:00:00.000", "line 4"),
        ("a.log", "00:04.000", "00:01.000", "line 2"),
        ("a.json", "4.0", "NaN", "segments[1]"),
        ("a.json", "4.0", "null", "segments[1]"),
        ("a.json", "4.0", "1.0", "segments[1]"),
        ("a.tsv", "4.0", "nan", "line 3"),
        ("a.csv", "4.0", "", "line 2"),
        ("a.csv", "4.0", "1.0", "line 2"),
        ("a.TextGrid", "4.0", "1.0", "interval 2"),
        ("a.ciair", "00:04:000", "00:01:000", "line 3"),
    ],
)
def test_an_end_that_is_lost_or_too_early_is_estimated_and_named(tmp_path, name, old, new, place):
    path = saved(tmp_path, name, TEXTS[name].replace(old, new))
    ((first, (text, start, end), last),) = segments(path).values()
    assert (first, text, start, last) == (SAID[0], "NA", 2.5, SAID[2]) and 2.5 < end < 4
    assert f"{place}: " in heard(path)[1]


@pytest.mark.parametrize("start", ["01:00:03,000", "", "nan"])
def test_a_start_that_is_lost_or_too_late_is_estimated_and_marked(tmp_path, start):
    cues = srt(("One more.", 0, 2), ("Two more.", 3, 5), ("Six more.", 6, 8)).replace("00:00:03,000", start)
    found, warnings = heard(saved(tmp_path, "a.srt", cues))
    assert timed(found)[1] == ("Two more.", 3, 5) and "line 6" in warnings
    assert [(each.start_estimated, each.end_estimated) for each in found] == [
        (False, False),
        (True, False),
        (False, False),
    ]


@pytest.mark.parametrize("row", ["NaN\tNaN", "\t"])
@pytest.mark.parametrize("at", [0, 1])
def test_a_row_without_times_keeps_its_text(tmp_path, row, at):
    lines = ["1.0\t2.0\tOne.", "3.0\t4.0\tTwo.", "5.0\t6.0\tSix."]
    lines.insert(at, f"{row}\tUntimed.")
    found, warnings = heard(saved(tmp_path, "a.tsv", "\n".join(lines)))
    assert timed(found)[at] == ("Untimed.", None, None) and len(found) == 4 and "no times" in warnings


def test_many_faults_make_one_warning(tmp_path):
    _, warnings = heard(saved(tmp_path, "a.srt", srt(*[(f"Cue {k}.", k + 1, 0) for k in range(20)])))
    assert "\n" not in warnings and "and 14 more" in warnings


def test_a_file_that_stops_inside_a_timing_line_is_refused(tmp_path):
    with pytest.raises(FileError, match="line 6: the file is cut off"):
        heard(saved(tmp_path, "a.srt", TEXTS["a.srt"].partition("4,000")[0]))


SPELLINGS = {
    "clock": ("00:10:01.200", "00:10:04.720", "00:00:03.520"),
    "seconds": ("601.2", "604.72", "3.52"),
    "milliseconds": ("601200", "604720", "3520"),
    "PAL": ("00:10:01:05", "00:10:04:18", "00:00:03:13"),
    "PAL-50": ("00:10:01:10", "00:10:04:36", "00:00:03:26"),
    "NTSC": ("00:10:01:06", "00:10:04:22", "00:00:03:15"),
}
INTERFACES = {
    ("Begin Time", "End Time", "Duration"): ("hh:mm:ss.ms", "ss.msec", "msec"),
    ("開始時間", "終了時間", "間隔"): ("時:分:秒.ミリ秒", "秒.ミリ秒", "ミリ秒"),
    ("Anfangszeit", "Endzeit", "Dauer"): ("hh:mm:ss.ms", "ss.msec", "msec"),
}


@pytest.mark.parametrize("roles", [*INTERFACES, None])
@pytest.mark.parametrize("chosen", [*SPELLINGS, "clock seconds", "milliseconds PAL", "clock seconds milliseconds NTSC"])
def test_elans_export_gives_the_same_times_in_every_spelling_and_interface(tmp_path, roles, chosen):
    cells = [SPELLINGS[each][k] for k in range(3) for each in chosen.split()]
    text = "\t".join(["en", "", *cells, "Good morning, everyone."])
    if roles:
        units = dict(zip(SPELLINGS, INTERFACES[roles], strict=False))
        header = [f"{role} - {units.get(each, each)}" for role in roles for each in chosen.split()]
        text = '"#file:///a.wav -- offset: 0, duration: 00:20:00.000"\n' + "\t".join([*header, "en"]) + "\n"
        text += "\t".join([*cells, "Good morning, everyone. [a1]"])
    (found,), warnings = heard(saved(tmp_path, "a.txt", text))
    rate_guessed = not roles and chosen in ("PAL", "PAL-50", "NTSC")
    assert found.text == "Good morning, everyone." and ("count frames" in warnings) is rate_guessed
    assert bool(warnings) is ("no header" in warnings) is (not roles)  # the duration's column is not used
    assert (found.start, found.end) == pytest.approx((601.2, 604.72), abs=0.2 if rate_guessed else 0.034)


def test_a_column_of_ranges_gives_starts_and_ends(tmp_path):
    path = saved(tmp_path, "a.tsv", "Time\tText\n0:01 - 0:04\tOne.\n0:05–0:09\tTwo.\n")
    assert segments(path) == {"Text": [("One.", 1, 4), ("Two.", 5, 9)]}


def test_teds_cues_last_until_the_next(tmp_path):
    cues = [{"cues": [{"time": 1500, "text": "One."}]}, {"cues": [{"time": 4000, "text": "Two."}]}]
    found, _ = heard(saved(tmp_path, "en.json", json.dumps({"paragraphs": cues})))
    assert texts(found) == ["One.", "Two."] and timed(found)[0] == ("One.", 1.5, 4)


def test_a_measured_time_is_not_marked_for_an_estimate_on_another_tier(tmp_path):
    content = """<basic-transcription><tli id="a" time="1"/><tli id="b"/><tli id="c" time="5"/>
        <tier display-name="one"><event start="a" end="b">Hello.</event></tier>
        <tier display-name="two"><event start="a" end="c">こんにちは。</event></tier></basic-transcription>"""
    talk = read_bitext(saved(tmp_path, "a.exb", content), ReadOptions(source_tiers=["one"], target_tiers=["two"]))
    ends = [(each.end, each.end_estimated) for each in (*talk.source.sentences, *talk.target.sentences)]
    assert ends == [(3, True), (5, False)]


@pytest.mark.parametrize("others", [0, 1, 5])
def test_a_missing_end_and_the_missing_start_after_it_share_their_time(tmp_path, others):
    spans = [(1, float("nan")), (None, 2), *((3 + 2 * k, 5 + 2 * k) for k in range(others))]
    written = json.dumps([{"start": start, "end": end, "text": "One more thing."} for start, end in spans])
    found, warnings = heard(saved(tmp_path, "a.json", written))
    assert [(each.start, each.end) for each in found[:2]] == [(1, 1.5), (1.5, 2)]
    assert found[0].end_estimated and found[1].start_estimated and not found[1].end_estimated
    assert "segments[0]" in warnings and "segments[1]" in warnings
