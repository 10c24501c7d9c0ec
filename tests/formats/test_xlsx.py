import csv
from dataclasses import replace
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter

from hubalign.formats import ReadOptions, read_bitext, read_document, write_bitext
from hubalign.formats.tables import xlsx_limits
from hubalign.model import FileError, RowState, Sentence, chain
from tests.builders import bitext, numbered
from tests.formats.reading import bitext_and_notes, shapes, texts


@pytest.fixture
def excel(tmp_path):
    def excel(rows, *merges):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for merge in merges:
            book.active.merge_cells(merge)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return excel


@pytest.fixture
def edited(tmp_path):
    """Export a talk, change its sheet, and read it again."""

    def edited(talk, change):
        write_bitext(talk, path := tmp_path / "a.xlsx")
        book = openpyxl.load_workbook(path)
        change(book.active)
        book.save(path)
        return bitext_and_notes(path)

    return edited


def test_merged_speech_makes_one_row_even_where_merges_overlap(excel):
    lines = ["一です。", "One, two."], ["二と三です。"], [None, "Three."], ["四です。"], ["五です。", "Five."]
    read = read_bitext(excel([["Talk 7"], [], ["原文", "通訳"], *lines], "A1:B1", "B4:B5", "A5:A6"))
    assert shapes(read) == [(2, 2), (1, 0), (1, 1)]


def test_a_merged_speaker_or_topic_joins_no_rows(excel):
    header = ["Topic", "Speaker", "Japanese", "English"]
    lines = ["Greetings and thanks.", "A", "一です。", "One."], [None, None, "二です。", "Two."]
    read = read_bitext(
        excel([header, *lines], "A2:A3", "B2:B3"), ReadOptions(target_tiers=["English"], source_tiers=["Japanese"])
    )
    assert shapes(read) == [(1, 1), (1, 1)]
    assert [sentence.speaker for sentence in read.source.sentences] == ["A", "A"]


def test_an_empty_merged_cell_leaves_omissions(excel):
    read = read_bitext(excel([["原文", "通訳"], ["一です。", "One."], ["二です。"], ["三です。"]], "B3:B4"))
    assert shapes(read) == [(1, 1), (1, 0), (1, 0)]


def test_a_workbook_merges_the_shorter_side_of_a_row(tmp_path):
    write_bitext(numbered([(3, 1), (1, 0), (2, 3)]), tmp_path / "a.xlsx")
    merged = openpyxl.load_workbook(tmp_path / "a.xlsx").active.merged_cells
    assert sorted(map(str, merged)) == ["B7:B8", "C2:C4"]


@pytest.mark.parametrize(
    ("offset", "column", "lags"), [(1, "lag", ["1.0", "-7.0"]), (None, "lag_from_median", ["4.0", "-4.0"])]
)
def test_a_text_table_tells_a_long_row_from_an_omission_and_gives_the_lag(tmp_path, offset, column, lags):
    write_bitext(replace(numbered([(2, 1), (1, 0), (1, 1)]), offset=offset), tmp_path / "a.csv")
    lines = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [(line["target (en)"][:4], line["shape"]) for line in lines] == [
        ("This", "2 to 1"),
        ("↑", "2 to 1"),
        ("", "omitted"),
        ("This", "1 to 1"),
    ]
    assert [line[column] for line in lines] == [lags[0], "", "", lags[1]]


def test_a_table_marks_estimated_times_and_keeps_accepted_apart_from_confirmed(tmp_path):
    links = [link._replace(state=RowState.ACCEPTED) for link in chain([(1, 1)])]
    talk = bitext([Sentence("一。", 1, 2, start_estimated=True)], [Sentence("One.", 3, 4)], links)
    write_bitext(talk, tmp_path / "a.xlsx")
    header, line = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    cells = {heading.value: cell for heading, cell in zip(header, line, strict=True)}
    names = "source_estimated", "target_estimated", "lag_estimated", "confirmed", "accepted"
    assert [cells[name].value for name in names] == ["start", None, "yes", "no", "yes"]
    assert cells["source_start"].font.italic and not cells["source_end"].font.italic


@pytest.mark.parametrize("with_checksums", [True, False])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [("C4", [(1, 1), (1, 1), (1, 0), (1, 1)]), ("C4:C5", [(1, 1), (1, 1), (1, 1), (1, 0)])],
)
def test_cells_that_are_moved_up_take_their_times_along(edited, cells, expected, with_checksums):
    def move(sheet):
        sheet.move_range(cells, rows=-1)
        for heading in sheet[1]:
            if heading.value.endswith("_check") and not with_checksums:
                heading.value = None

    talk = numbered([(1, 1), (1, 0), (1, 1), (1, 1)])
    read, notes = edited(talk, move)
    assert (shapes(read), read.target, notes) == (expected, talk.target, [])


def test_a_deleted_cell_leaves_no_sentence_and_a_typed_one_takes_no_other_s_times(edited):
    def retype(sheet):
        sheet["C2"], sheet["C3"], sheet["C4"] = None, "Reworded.", "Typed."

    read, notes = edited(numbered([(1, 1), (1, 1), (1, 0)]), retype)
    assert [(each.text, each.start) for each in read.target.sentences] == [("Reworded.", 6), ("Typed.", None)]
    assert "row 2: the text of target sentence 1 is gone" in notes[0]


def test_a_cell_merged_over_an_omission_in_an_export_joins_the_rows(edited):
    talk = numbered([(1, 1), (1, 0), (1, 1)])
    talk = talk.with_links([link._replace(state=RowState.CONFIRMED) for link in talk.links])
    read, _ = edited(talk, lambda sheet: sheet.merge_cells("C2:C3"))
    assert [(link.shape, link.confirmed) for link in read.links] == [((2, 1), False), ((1, 1), True)]


def test_an_exported_table_may_have_a_space_after_each_comma(tmp_path):
    write_bitext(talk := numbered([(2, 1), (1, 0)]), path := tmp_path / "a.csv")
    path.write_bytes(path.read_bytes().replace(b",", b", "))
    assert read_bitext(path) == talk


def test_a_sentence_that_is_the_mark_stays_a_sentence(tmp_path):
    write_bitext(bitext(["一。", "二。", "三。"], ["One.", "↑"], chain([(2, 1), (1, 1)])), tmp_path / "a.csv")
    read = read_bitext(tmp_path / "a.csv")
    assert (shapes(read), texts(read.target)) == ([(2, 1), (1, 1)], ["One.", "↑"])


@pytest.mark.parametrize(
    ("limit", "value", "message"), [("MOST_TEXT", 2**20, "1 MB of text"), ("MOST_FILLED_CELLS", 99, "99 filled cells")]
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(tmp_path, monkeypatch, limit, value, message):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Bees fly. " * 3000] * 100)
    monkeypatch.setattr(xlsx_limits, limit, value)
    with pytest.raises(FileError, match=message):
        read_document(tmp_path / "a.xlsx")


def test_a_sheet_is_read_and_checked_under_any_part_name(excel, tmp_path, monkeypatch):
    with ZipFile(excel([["一です。", "One."]])) as usual, ZipFile(tmp_path / "b.xlsx", "w") as renamed:
        for name in usual.namelist():
            renamed.writestr(name.replace("worksheets/", ""), usual.read(name).replace(b"worksheets/", b""))
    assert texts(read_bitext(tmp_path / "b.xlsx").target) == ["One."]
    monkeypatch.setattr(xlsx_limits, "MOST_CELLS", 1)
    with pytest.raises(FileError, match="sheets span more"):
        read_document(tmp_path / "b.xlsx")


def test_merges_count_on_their_own_sheet_among_several(excel):
    book = openpyxl.load_workbook(path := excel([["原文", "通訳"], ["一です。", "One, two."], ["二です。"]], "B2:B3"))
    other = book.create_sheet("About", 0)
    for line in (["Recorded in spring."], ["Checked twice."], [None], ["Not for sale."]):
        other.append(line)
    other.merge_cells("A2:A3")
    book.save(path)
    assert shapes(read_bitext(path, warn=lambda _: None)) == [(2, 1)]
