import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree, html

from hubalign.formats import ExportOptions, read_bitext, read_glossary, write_bitext, write_glossary
from hubalign.model import FileError, Metadata, RowState, Sentence, Span, SpanKind, WordPair, chain
from tests.builders import bitext
from tests.demo import REFERENCE
from tests.formats.samples import saved, segments
from tests.strategies import alignments

_TEXTS = st.lists(
    st.sampled_from([*"ab 語𠮷\"'\t\n;,<>&=+-@\x01", "NA", "007", "(F えー)", "_x0041_", "↑"]), max_size=5
).map("".join)
_TIMES = st.one_of(st.none(), st.integers(-5000, 10**7).map(lambda t: t / 1000), st.just(1.23456))
METADATA = Metadata({"take": 2.5, "live": True}, {"topic": "<b>蜂</b>"}, {"rank": "007"})
PAIRS = [
    WordPair.of("ja", "同時通訳", "en", "simultaneous interpretation"),
    WordPair.of("ja", "蜂", "en", "=bee & <b>"),
]


@st.composite
def sentences(draw):
    start, end = draw(_TIMES), draw(_TIMES)
    start, end = sorted((start, end)) if None not in (start, end) else (start, end)
    labels = tuple(draw(st.lists(_TEXTS.filter(bool), max_size=2)))
    sentence = Sentence(draw(_TEXTS), start, end, draw(_TEXTS) or None).with_labels(labels).with_note(draw(_TEXTS))
    spans = sentence.spans
    if len(sentence.text) > 1:
        spans += tuple(Span(1, 2, kind, "part", "g") for kind in draw(st.lists(st.sampled_from(SpanKind), max_size=2)))
    return sentence._replace(
        spans=spans,
        start_estimated=start is not None and draw(st.booleans()),
        end_estimated=end is not None and draw(st.booleans()),
    )


@st.composite
def talks(draw):
    source, target = draw(st.lists(sentences(), max_size=4)), draw(st.lists(sentences(), min_size=1, max_size=4))
    states = st.tuples(st.sampled_from(RowState), st.sampled_from([None, 0.25]))
    links = [type(link)(*link.sides, *draw(states)) for link in draw(alignments(len(source), len(target)))]
    languages = draw(st.sampled_from([("ja", "en"), ("en", "ja"), ("en", "en")]))
    offset, metadata = draw(st.sampled_from([None, 0, -1.5])), draw(st.sampled_from([Metadata(), METADATA]))
    return replace(bitext(source, target, links, languages), offset=offset, metadata=metadata)


@pytest.fixture
def talk(demo):
    marked = [
        demo.source.sentences[0].with_labels(["error"]).with_note("=SUM(A1) <script>"),
        *demo.source.sentences[1:],
    ]
    links = [link._replace(state=RowState(row < 3)) for row, link in enumerate(REFERENCE)]
    return replace(demo, source=replace(demo.source, sentences=marked)).with_links(links)


@pytest.mark.parametrize("ending", ["json", "tmx", "eaf", "xlsx", "tsv", "csv"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(written=talks())
def test_an_export_reads_back_the_same(tmp_path, ending, written):
    assert write_bitext(written, tmp_path / f"a.{ending}").left_out == []
    assert read_bitext(tmp_path / f"a.{ending}") == written


def test_a_workbook_keeps_text_that_looks_like_its_own_markup(tmp_path):
    write_bitext(written := bitext(["<r>語</r>"], ["=A1"], chain([(1, 1)])), tmp_path / "a.xlsx")
    assert read_bitext(tmp_path / "a.xlsx") == written


def test_intertext_keeps_sentences_and_links_and_says_what_it_left_out(talk, tmp_path):
    written = write_bitext(talk, tmp_path / "a.xml")
    assert [path.name for path in written.paths] == ["a.xml", "a.ja.xml", "a.en.xml"]
    assert written.left_out == ["times", "labels", "notes"]
    back = read_bitext(tmp_path / "a.xml")
    assert back.links == talk.links and [s.text for s in back.source.sentences] == [
        s.text for s in talk.source.sentences
    ]


def test_lines_hold_confirmed_rows_without_tags_on_request(tmp_path):
    links = [link._replace(state=RowState(row != 1)) for row, link in enumerate(chain([(2, 1), (1, 1), (1, 0)]))]
    small = bitext(["(F えー)一。", "二。", "三。", "四。"], ["One (F uh) two.", "Three."], links)
    paths = write_bitext(small, tmp_path / "a.txt", ExportOptions(strip_tags=True, confirmed_only=True)).paths
    assert [path.read_text("utf-8") for path in paths] == ["一。二。\n四。\n", "One two.\n\n"]


def test_stripping_tags_leaves_clean_wording(tmp_path):
    source = ["はい、(F えー)、蜂が 飛びます<SB>", "巣に 戻ります<SB>"]
    small = bitext(source, ["Yes, (F uh), bees fly."], chain([(2, 1)]))
    paths = write_bitext(small, tmp_path / "a.txt", ExportOptions(strip_tags=True)).paths
    assert [path.read_text("utf-8") for path in paths] == ["はい、蜂が飛びます。巣に戻ります。\n", "Yes, bees fly.\n"]


def test_links_are_keyed_by_the_original_unit_ids(run, tmp_path):
    source = saved(tmp_path, "s.tsv", "u7\t0.0\t2.0\tはい。では\nu8\t2.0\t4.0\t始めます。\n")
    target = saved(tmp_path, "t.tsv", "i1\t1.0\t2.0\tYes.\ni2\t3.0\t5.0\tWe begin.\n")
    assert run("align", source, target, "--method", "naive", "-o", tmp_path / "a.links.tsv")[0] == 0
    lines = [line.split("\t") for line in (tmp_path / "a.links.tsv").read_text("utf-8-sig").splitlines()[1:]]
    assert [" ".join([line[0], *line[3:]]) for line in lines] == [
        "1 u7 0 3",
        "1 i1 0 4",
        "2 u7 3 5",
        "2 u8 0 5",
        "2 i2 0 9",
    ]


def test_the_page_keeps_text_as_text(talk, tmp_path):
    write_bitext(talk, tmp_path / "a.html")
    page = html.parse(tmp_path / "a.html")
    assert not page.xpath("//script") and page.xpath("//i/text()") == ["=SUM(A1) <script>"]
    assert len(page.xpath("//tr[td]")) == len(REFERENCE)


@pytest.fixture
def annotated():
    """A talk with all that not every format holds."""
    spans = Span(0, 3, SpanKind.LABEL, "error"), Span(4, 8, SpanKind.WORD_LINK, group="g")
    source = [Sentence("蜂。", 1, 2, spans=(Span(0, 1, SpanKind.WORD_LINK, group="g"),))]
    target = [Sentence("Ten bees.", 3.5, 4, spans=spans, start_estimated=True)]
    links = [link._replace(state=RowState.ACCEPTED) for link in chain([(1, 1)])]
    return replace(bitext(source, target, links), offset=0, metadata=METADATA)


@pytest.mark.parametrize(
    ("ending", "left_out"),
    [
        ("html", ["word links"]),
        ("TextGrid", ["labels", "marks on estimated times", "acceptances", "word links", "metadata"]),
        ("xml", ["times", "labels", "acceptances", "word links", "metadata"]),
    ],
)
def test_an_export_names_what_it_left_out(annotated, tmp_path, ending, left_out):
    assert write_bitext(annotated, tmp_path / f"a.{ending}").left_out == left_out


def test_an_accepted_row_is_not_exported_as_confirmed(annotated, tmp_path):
    write_bitext(annotated, tmp_path / "a.xml")
    assert read_bitext(tmp_path / "a.xml").links[0].state is RowState.UNCHECKED
    write_bitext(annotated, tmp_path / "a.links.tsv")
    assert "yes" not in (tmp_path / "a.links.tsv").read_text("utf-8-sig")
    with pytest.raises(FileError, match="no row is confirmed"):
        write_bitext(annotated, tmp_path / "a.tmx", ExportOptions(confirmed_only=True))


def test_the_page_shows_estimates_acceptance_labelled_words_and_metadata(annotated, tmp_path):
    write_bitext(annotated, tmp_path / "a.html")
    page = html.parse(tmp_path / "a.html")
    cells = [cell.text_content() for cell in page.xpath("//tr[td]/*")]
    assert cells == ["1 ○", "0:01.0–0:02.0 蜂。", "≈0:03.5–0:04.0 Ten bees. error: Ten", "≈2.5"]
    assert "<b>蜂</b>" in page.xpath("//dd/text()")


def test_no_companion_file_replaces_an_input(talk, tmp_path):
    source = saved(tmp_path, "a.en.txt", "Mine.")
    with pytest.raises(FileError, match="would be overwritten"):
        write_bitext(talk, tmp_path / "a.txt", inputs=[source])
    assert list(tmp_path.iterdir()) == [source] and source.read_text() == "Mine."


def test_changes_made_in_elan_count(tmp_path):
    import pympi

    write_bitext(
        bitext([Sentence("一。", 0, 5), Sentence("二。", 4, 8)], [Sentence("One.", 1, 6)], chain([(2, 1)])),
        tmp_path / "a.eaf",
    )
    opened = pympi.Eaf(str(tmp_path / "a.eaf"))
    assert opened.get_annotation_data_for_tier("source") == [(0, 4000, "一。"), (4000, 8000, "二。")]
    opened.add_annotation("target", 7000, 9000, "Two.")
    opened.to_file(str(tmp_path / "b.eaf"))
    back = read_bitext(tmp_path / "b.eaf")
    assert back.source.sentences[0].end == 5 and [link.shape for link in back.links] == [(2, 2)]


def test_independent_readers_open_textgrid_tmx_and_tbx(talk, tmp_path):
    from praatio import textgrid
    from translate.storage import tbx, tmx

    write_bitext(talk, tmp_path / "a.TextGrid")
    grid = textgrid.openTextgrid(str(tmp_path / "a.TextGrid"), False)
    assert [entry.label for entry in grid.getTier("target").entries] == [s.text for s in talk.target.sentences]
    assert len(segments(tmp_path / "a.TextGrid")["source row"]) == sum(bool(link.source) for link in REFERENCE)
    write_bitext(talk, tmp_path / "a.tmx")
    units = tmx.tmxfile.parsestring((tmp_path / "a.tmx").read_bytes()).units
    assert (len(units), units[0].source, units[0].target) == (
        len(REFERENCE),
        talk.source.sentences[0].text,
        talk.target.sentences[0].text,
    )
    write_glossary(PAIRS, tmp_path / "a.tbx")
    assert tbx.tbxfile.parsestring((tmp_path / "a.tbx").read_bytes()).units[1].target == PAIRS[1].second


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is absent")
def test_a_workbook_survives_libreoffice(talk, tmp_path):
    write_bitext(talk, tmp_path / "a.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "a.xlsx"],
        cwd=tmp_path,
        check=True,
    )
    assert read_bitext(tmp_path / "out" / "a.xlsx") == read_bitext(tmp_path / "a.xlsx")


def test_exports_validate(talk, tmp_path, shared):
    schemas = shared / "formats" / "schemas"
    write_glossary(PAIRS, tmp_path / "a.tbx")
    etree.DTD(schemas / "TBXcoreStructV02.dtd").assertValid(etree.parse(tmp_path / "a.tbx"))
    for each in (talk, bitext(["一。"], ["One.", "Two."], chain([(1, 1), (0, 1)]))):
        for ending, schema in (
            ("tmx", etree.DTD(schemas / "tmx14.dtd")),
            ("eaf", etree.XMLSchema(file=schemas / "EAFv3.0.xsd")),
        ):
            write_bitext(each, tmp_path / f"a.{ending}")
            schema.assertValid(etree.parse(tmp_path / f"a.{ending}"))


@pytest.mark.parametrize("ending", ["tbx", "csv", "tsv", "xlsx"])
def test_a_glossary_reads_back_the_same(tmp_path, ending):
    write_glossary(PAIRS, tmp_path / f"g.{ending}")
    assert read_glossary(tmp_path / f"g.{ending}") == PAIRS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.tsv", "bee\t蜂\nhive\t巣箱\n"),
        ("g.csv", "My terms\n英語;日本語;備考\nbee;蜂;an insect\nhive;巣箱;\n"),
        ("edict", "蜂 [はち] /(n) (1) bee/(P)/EntL1/\n巣箱(P) [すばこ] /(n) hive/\n"),
    ],
)
def test_glossaries_as_people_keep_them(tmp_path, name, text):
    assert [(pair.first, pair.second) for pair in read_glossary(saved(tmp_path, name, text))] == [
        ("蜂", "bee"),
        ("巣箱", "hive"),
    ]


@pytest.mark.parametrize(
    "respell",
    [
        lambda header: header.replace("_", " ").title(),
        lambda header: header.replace("(", "（").replace(")", "）"),
        lambda header: header.replace(" (", "..").replace(")", "."),
    ],
)
def test_an_exported_table_survives_a_respelt_header(talk, tmp_path, respell):
    write_bitext(talk, path := tmp_path / "a.csv")
    header, _, rest = path.read_text("utf-8-sig").partition("\n")
    assert read_bitext(saved(tmp_path, "b.csv", f"{respell(header)}\n{rest}")) == read_bitext(path)


def test_a_spreadsheet_finds_no_formula_in_an_export(talk, tmp_path):
    import openpyxl

    for ending in ("xlsx", "csv"):
        write_bitext(talk, tmp_path / f"a.{ending}")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if "SUM" in str(cell.value)] == ["s"]
    assert ",'=SUM(A1)" in (tmp_path / "a.csv").read_text("utf-8-sig")
