import csv

import openpyxl
import pandas as pd
import pytest
from lxml import html

from hubalign import __version__, report
from hubalign.model import Side
from hubalign.report.columns import TABLES
from hubalign.storage.log import EditKind
from tests.builders import listed, numbered, opened, project_with

FORMULA, SCRIPT, JAPANESE = "=SUM(A1)", "<script>$x_$</script>", "同時通訳"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    names = FORMULA, SCRIPT, JAPANESE
    talks = {name: numbered([(1, 1)] * (4 + k)) for k, name in enumerate(names)}
    path = project_with(tmp_path_factory.mktemp("report") / "p.hubalign", **talks)
    for name in names:
        with opened(path, name, name) as editor:
            editor.merge(range(2))
            editor.label([(Side.SOURCE, 0)], name)
            editor.rewrite({(Side.SOURCE, 0): editor.bitext.source.sentences[0].with_note(name)}, EditKind.NOTE)
            editor.confirm(range(3))
    return path


def test_the_page_needs_no_other_file_and_shows_text_as_text(path, tmp_path):
    report.export_report(path, tmp_path / "r.html")
    page = html.fromstring((tmp_path / "r.html").read_bytes())
    assert not page.xpath("//script | //link | //*[@src] | //*[@href and not(starts-with(@href, '#'))]")
    assert len(page.xpath("//figure/svg")) == 5
    for cells in (page.xpath("//td//text()"), page.xpath("//svg//text/text()")):
        assert {FORMULA, SCRIPT, JAPANESE} <= set(cells)
    for words in (f"hubalign {__version__}", "method: imported", "JMdict", "idle: 120 s", "only confirmed stretches"):
        assert words in page.text_content()


def test_the_preview_names_its_pictures(path):
    text, pictures = report.preview(path)
    page = html.fromstring(text)
    assert page.xpath("//img/@src") == list(pictures) and not page.xpath("//svg | //script")
    assert {data[1:4] for data in pictures.values()} == {b"PNG"}


def test_the_workbook_has_every_table_with_numbers_as_numbers_and_no_formula(path, tmp_path):
    report.export_report(path, tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert [name.lower() for name in book.sheetnames] == [*TABLES, "notes"]
    assert {cell.data_type for sheet in book for line in sheet for cell in line} == {"s", "n"}
    header, *lines = book["Effort"].values
    assert [(line[1], line[header.index("added")]) for line in lines[:3]] == [(SCRIPT, 2), (FORMULA, 2), (JAPANESE, 2)]


@pytest.mark.parametrize("command", [["report"], ["report", "--table", "labels"], ["log"]])
def test_a_csv_opens_in_excel_as_text(path, tmp_path, run, command):
    output = tmp_path / "r.csv"
    assert run(*command, path, "-o", output)[0] == 0
    assert output.read_bytes().startswith(b"\xef\xbb\xbf")
    with output.open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for line in csv.reader(file) for cell in line}
    assert {f"'{FORMULA}", SCRIPT, JAPANESE} <= cells and not any(cell.startswith("=") for cell in cells)


def test_the_csv_is_tidy_with_talks_first(path, tmp_path):
    report.export_report(path, tmp_path / "r.csv")
    table = pd.read_csv(tmp_path / "r.csv")
    assert list(table.scope) == ["talk"] * 3 + ["annotator"] * 3 + ["project"]
    assert table.groupby("scope").performed.sum().tolist() == [6, 6, 6]


@pytest.mark.parametrize("ending", ["html", "xlsx", "csv"])
def test_an_empty_project_or_range_of_dates_has_a_report(path, tmp_path, run, ending):
    for arguments in ([project_with(tmp_path / "e.hubalign")], [path, "--since", "2999-01-01"]):
        output = tmp_path / f"{len(arguments)}.{ending}"
        assert run("report", *arguments, "-o", output)[0] == 0
        assert output.stat().st_size > 500


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["report", "r.pdf"], ".html"), (["log", "r.xlsx"], ".csv"), (["report", "r.csv", "--table", "x"], "no table")],
)
def test_a_bad_output_is_refused_and_leaves_no_file(path, tmp_path, run, arguments, cause):
    status, _, message = run(arguments[0], path, "-o", tmp_path / arguments[1], *arguments[2:])
    assert status == 1 and cause in message and not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [["report"], ["log"], ["compare", "--method", "naive"]])
def test_no_output_replaces_a_file_that_the_project_was_made_from(tmp_path, run, command):
    project, source, target = tmp_path / "p.hubalign", tmp_path / "ja.csv", tmp_path / "en.csv"
    source.write_text("start,end,text\n0,1,おはようございます。\n", "utf-8")
    target.write_text("start,end,text\n1,2,Good morning.\n", "utf-8")
    assert run("import", project, source, target, "--method", "naive")[0] == 0
    with opened(project, *listed(project)) as editor:
        editor.confirm(range(1))
    before = source.read_bytes()
    status, _, message = run(command[0], project, *command[1:], "-o", source)
    assert status == 1 and "would be overwritten" in message and source.read_bytes() == before
    assert run(command[0], project, *command[1:], "-o", tmp_path / "other.csv")[0] == 0


def test_the_page_shows_each_value_under_its_heading(path):
    page = html.fromstring(report.preview(path)[0])
    header, line = (
        [cell.text_content() for cell in row]
        for row in page.xpath("//h3[.='Progress']")[0].getnext().getnext().iter("tr")
    )
    assert (
        dict(zip(header, line, strict=True)).items() >= {"Rows": "12", "Confirmed": "9", "Progress, %": "75.0"}.items()
    )
