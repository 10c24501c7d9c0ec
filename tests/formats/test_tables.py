import datetime as dt

import openpyxl
import pytest

from hubalign.formats import ReadOptions, read_bitext, read_pair, read_transcript
from hubalign.formats.selection.tier_selection import Unclear
from hubalign.model import FileError
from tests.formats.samples import SAID, clock, eaf, saved, segments, timed

WIDE = str.maketrans("0123456789.:", "０１２３４５６７８９．：")
TIMES = {
    "seconds": str,
    "comma": lambda t: str(t).replace(".", ","),
    "milliseconds": lambda t: f"{1000 * t:.0f}",
    "minutes": lambda t: f"{t // 60:.0f}:{t % 60:05.2f}",
    "hours": clock,
    "wide": lambda t: clock(t).translate(WIDE),
    "words": lambda t: f"{t // 60:.0f}分{t % 60}秒",
}
TOPS = [
    [],
    [["START", "End Time", "Text"]],
    [["開始時刻", "終了時刻", "発話内容"]],
    [["Anfang", "Ende", "Wortlaut"]],
    [["Talk 7, take 2"], [], ["start", "end", "text"], ["", "", ""]],
    [["第７回 講演", "", ""], ["Recorded", "2024", ""]],
]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("spelling", TIMES)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, separator, spelling):
    for top in TOPS:
        rows = [*top, *([TIMES[spelling](a), TIMES[spelling](b), text] for text, a, b in SAID), ["", "", ""]]
        text = "\n".join(separator.join(f'"{c}"' if separator in c else c for c in row) for row in rows)
        assert list(segments(saved(tmp_path, "a.csv", text)).values()) == [SAID], text


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{k}\t{a}\t{b}\t{t}"),
        ("", "u{k}\t{a}\t{b}\t{t}"),
        ("", "en\tP1\t{A}\t{a}\t{B}\t{b}\t{D}\t{d}\t{t}"),
        ("", "en\t\t{a}\t{b}\t{t}"),
        ("", "{a} {b} {t}"),
        ("Text\tDuration\tOnset\tID\n", "{t}\t{d}\t{a}\t{k}"),
        ("Begin Time - ss.msec\tEnd Time - ss.msec\tDuration - ss.msec\ten\n", "{a}\t{b}\t{d}\t{t}"),
        ("speaker\tstart (s)\tend (s)\ttext\n", "A\t{a}\t{b}\t{t}"),
        ("speaker\tstart\tend\ttext\n", "Lee, A.\t{a}\t{b}\t{t}"),
    ],
)
def test_columns_are_told_by_their_headings_or_their_contents(tmp_path, header, line):
    rows = (
        line.format(k=k, a=a, b=b, t=t, d=b - a, A=clock(a), B=clock(b), D=clock(b - a))
        for k, (t, a, b) in enumerate(SAID)
    )
    assert list(segments(saved(tmp_path, "a.txt", header + "\n".join(rows))).values()) == [SAID]


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (['"Wait, she said.', "None", 'That was all."'], None),
        (['"Hello."', "He left.", "So did I."], None),
        (['"He said ""no""."', '"Two\nlines."', "Plain."], ['He said "no".', "Two\nlines.", "Plain."]),
        (['"One."', '"Two."', '"Three."'], ["One.", "Two.", "Three."]),
    ],
)
def test_quotation_marks_in_speech_are_not_taken_for_quoting(tmp_path, cells, texts):
    path = saved(tmp_path, "a.tsv", "".join(f"{k}.0\t{k}.5\t{cell}\n" for k, cell in enumerate(cells)))
    assert [unit[0] for unit in segments(path)["text"]] == (texts or cells)


def test_speech_that_sounds_like_headings_does_not_change_the_separator(tmp_path):
    path = saved(tmp_path, "a.tsv", "0.5\t2.5\tThe end, speaker\n3.5\t5.5\tNo; text\n")
    assert segments(path) == {"text": [("The end, speaker", 0.5, 2.5), ("No; text", 3.5, 5.5)]}


def test_an_ambiguous_table_says_how_to_settle_it(tmp_path):
    with pytest.raises(FileError, match="add a header"):
        segments(saved(tmp_path, "a.tsv", "10.5\t2.0\tOne.\n14.5\t1.5\tTwo.\n"))


def test_excel_time_cells_and_text_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Title"])
    book.active.append(["Start", "End", "Text"])
    for text, a, b in SAID:
        book.active.append([(dt.datetime.min + dt.timedelta(seconds=a)).time(), dt.timedelta(seconds=b), text])
    book.create_sheet("About").append(["Transcribed in the spring."])
    book.save(tmp_path / "a.xlsx")
    assert segments(tmp_path / "a.xlsx")["Sheet"] == SAID
    assert len(read_transcript(tmp_path / "a.xlsx").units) == 3


def test_two_columns_are_an_alignment_with_its_omissions(tmp_path):
    read = read_bitext(saved(tmp_path, "a.csv", "通訳,原文\nHello.,こんにちは。\n,えー。\nBye.,\n"))
    assert (read.source.language, [link.shape for link in read.links]) == ("ja", [(1, 1), (1, 0), (0, 1)])


JA, EN = [("こんにちは。", 0, 2), ("始めます。", 10, 12)], [("Hello.", 1, 3), ("Let us begin.", 11, 13)]


@pytest.mark.parametrize(
    "tiers",
    [
        {"B": EN, "A": JA},
        {"Interpreter 1": EN[:1], "Speaker": JA, "Interpreter 2": EN[1:], "comments": [("Noisy.", 0, 5)]},
        {"x": EN[1:], "y": EN[:1], "z": JA},
    ],
)
def test_both_sides_are_found_in_one_file(tmp_path, tiers):
    read = read_bitext(saved(tmp_path, "a.eaf", eaf(**tiers)))
    assert [timed(side.sentences) for side in (read.source, read.target)] == [JA, EN] and read.offset == 0


def test_speakers_of_two_languages_are_the_two_sides(tmp_path):
    rows = sorted([(a, b, "A", t) for t, a, b in JA] + [(a, b, "B", t) for t, a, b in EN])
    read = read_bitext(
        saved(tmp_path, "a.csv", "start,end,speaker,text\n" + "\n".join(",".join(map(str, r)) for r in rows))
    )
    assert timed(read.target.sentences) == EN


def test_unclear_tiers_are_listed_and_can_be_chosen(tmp_path):
    path = saved(tmp_path, "a.eaf", eaf(floor=JA, A=EN, B=[("Hi.", 1, 3)]))
    with pytest.raises(Unclear, match=r"--target-tier from 1\. 'floor' \(ja, 2 units\), 2\. 'A' .*3\. 'B'"):
        read_bitext(path)
    assert read_bitext(path, ReadOptions(target_tiers=["b"])).target.sentences[0].text == "Hi."
    assert len(read_pair(path, path, ReadOptions(source_tiers=["1"], target_tiers=["A", "B"])).target.sentences) == 3


@pytest.mark.parametrize("mark", [",", ".", "\xa0"])
@pytest.mark.parametrize(
    ("header", "starts"),
    [("start\tend", [400, 3000, 6000]), ("start\tend", [994_000, 997_000, 1_000_000]), ("from (ms)\tto", [2000, 5000])],
)
def test_milliseconds_may_have_their_thousands_set_off(tmp_path, mark, header, starts):
    rows = "".join(f"{a:,}\t{a + 2500:,}\tSome words were said\n".replace(",", mark) for a in starts)
    (found,) = segments(saved(tmp_path, "a.tsv", f"{header}\ttext\n{rows}")).values()
    assert [unit[1:] for unit in found] == [(a / 1000, (a + 2500) / 1000) for a in starts]
