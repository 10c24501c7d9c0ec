import pytest

from hubalign.formats import read_bitext, read_document
from hubalign.formats.transcripts import docx as docx_reader
from hubalign.model import FileError
from tests.formats.reading import shapes, texts, tiers_and_notes
from tests.formats.samples import docx, paragraph, saved, word_table

ABOVE = object()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def field(*instruction, result=None):
    def mark(step):
        return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'

    code = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in instruction)
    return mark("begin") + code + ("" if result is None else mark("separate") + run(result)) + mark("end")


def unended(text, change="del"):
    return f"<w:p><w:pPr><w:rPr><w:{change}/></w:rPr></w:pPr>{run(text)}</w:p>"


def cell(text, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>"


def row(*cells, settings=""):
    made = (cell("", "<w:vMerge/>") if each is ABOVE else each if "<" in each else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{''.join(made)}</w:tr>"


def top(text):
    return cell(text, '<w:vMerge w:val="restart"/>')


@pytest.fixture
def word(tmp_path):
    return lambda *body: saved(tmp_path, "a.docx", docx("".join(body)))


@pytest.mark.parametrize(
    ("inner", "shown"),
    [
        (field(r'EQ \* jc2 \* "Font:游明朝" \* hps10 \o\ad(\s\up 9(みつばち),蜜蜂)'), "蜜蜂"),
        (field(r"EQ \* jc0 \o(\s\up 11(", "みつ", "ばち),蜜", "蜂)"), "蜜蜂"),
        (field(r" eq \o\al(\s\do 9(みつばち);蜜蜂) "), "蜜蜂"),
        (field(r"EQ \o\ad(\s\up 9(はち\,ハチ),蜂\(雌\))"), "蜂(雌)"),
        (field(r"EQ \o\ad(\s\up 9(はち),蜂)", result="蜂"), "蜂"),
        (field(r"eq \o\ac(○,蜂)"), "蜂"),
        (field(r"eq \o(\s\up 6(女王),\s\do 2(蜂))"), "女王蜂"),
        (r'<w:fldSimple w:instr="EQ \o\ad(\s\up 9(はち),蜂)"/>', "蜂"),
        (field('HYPERLINK "x"', result="蜂"), "蜂"),
        (f"<w:r><w:ruby><w:rt>{run('はち')}</w:rt><w:rubyBase>{run('蜂')}</w:rubyBase></w:ruby></w:r>", "蜂"),
        ("<w:del>" + field(r"EQ \o\ad(\s\up 9(はち),蜂)") + "</w:del>", ""),
    ],
)
def test_a_word_under_a_reading_is_read_once_and_the_reading_is_not(word, inner, shown):
    path = word(f"<w:p>{run('あれは')}{inner}{run('です。')}</w:p>")
    assert tiers_and_notes(path) == ({"text": [f"あれは{shown}です。"]}, [])


@pytest.mark.parametrize("change", ["del", "moveFrom"])
def test_a_deleted_paragraph_mark_joins_its_paragraph_to_the_next(word, change):
    path = word(unended("Bees ", change), unended("fly ", change), paragraph("far."), unended("The end.", change))
    assert tiers_and_notes(path) == ({"text": ["Bees fly far.", "The end."]}, [])


def test_a_deleted_mark_never_joins_two_cells_and_a_deleted_row_is_gone(word):
    joined = f"<w:tc>{unended('蜂は')}{unended('飛ぶ。')}</w:tc>"
    table = row("原文", "通訳") + row(joined, "Bees fly.") + row("消す。", "Gone.", settings="<w:del/>")
    assert tiers_and_notes(word(f"<w:tbl>{table}</w:tbl>"))[0] == {"原文": ["蜂は飛ぶ。"], "通訳": ["Bees fly."]}


def test_merged_cells_are_one_row_and_a_late_row_keeps_its_columns(word):
    first = row("原文", "通訳") + row("一です。", top("One and two.")) + row("二です。", ABOVE)
    late = row("An aside.", settings='<w:gridBefore w:val="1"/>')
    second = row("原文", "通訳") + row(top("三です。"), "Three.") + row(ABOVE, "Yes, three.") + row("四です。", "")
    read = read_bitext(word(f"<w:tbl>{first}{late}</w:tbl>", paragraph(""), f"<w:tbl>{second}</w:tbl>"))
    assert shapes(read) == [(2, 1), (0, 1), (1, 2), (1, 0)]
    assert texts(read.target) == ["One and two.", "An aside.", "Three.", "Yes, three."]


def test_text_that_is_passed_over_is_named(word):
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('In a box.')}</w:txbxContent></w:pict></w:r>"
    tiers, notes = tiers_and_notes(word(f"<w:p>{run('Bees fly.')}{box}</w:p>"))
    assert tiers == {"text": ["Bees fly."]} and "text boxes were left out, such as 'In a box.'" in notes[0]
    _, notes = tiers_and_notes(
        word(paragraph("Welcome."), word_table([("蜂は飛びます。", "Bees fly a long way.")] * 2))
    )
    assert "left out, such as 'Welcome.'" in notes[0]


def test_a_long_document_is_read_whole_and_one_past_the_limit_is_refused(word, monkeypatch):
    lines = [f"This is paragraph {number}." for number in range(8000)]
    path = word(*map(paragraph, lines))
    assert tiers_and_notes(path) == ({"text": lines}, [])
    monkeypatch.setattr(docx_reader, "MOST_LINES", 5000)
    with pytest.raises(FileError, match="limit of 5,000 lines"):
        read_document(path)
