"""The XML reader, and the formats that are little more than XML."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hubalign.formats import ReadOptions, read_bitext, read_document, read_glossary, read_transcript, xml
from hubalign.formats.input import InputFile
from hubalign.model import FileError
from tests.formats.reading import shapes, texts, tiers_and_notes
from tests.formats.samples import saved


def tmx(*units, source="en", namespace=""):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items()) + "</tu>"
        for unit in units
    )
    return f'<tmx xmlns="{namespace}"><header srclang="{source}"/><body>{body}</body></tmx>'


def exb(*events):
    points = "".join(f'<tli id="T{second}" time="{second}"/>' for second in range(len(events) + 1))
    body = "".join(f'<event start="T{at}" end="T{at + 1}">{text}</event>' for at, text in enumerate(events) if text)
    return f'<basic-transcription>{points}<tier type="t" display-name="A">{body}</tier></basic-transcription>'


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(groups=st.lists(st.lists(st.text("a語 ", max_size=9), max_size=4), max_size=4), chunk=st.integers(5, 60))
def test_records_come_once_and_whole_wherever_the_chunks_end(tmp_path, monkeypatch, groups, chunk):
    monkeypatch.setattr(xml, "_CHUNK", chunk)
    body = "".join(
        f'<g n="{number}">' + "".join(f"<x><r>{text}<b>.</b></r></x>" for text in group) + "</g>"
        for number, group in enumerate(groups)
    )
    file = InputFile(saved(tmp_path, "a.xml", f"<root>{body}</root>"))
    found = [each.get("n") or xml.text_of(each) for each in xml.records(file, ["root"], ["r"], ["g"])]
    assert found == [item for number, group in enumerate(groups) for item in (str(number), *(f"{t}." for t in group))]


def test_records_that_are_passed_leave_the_memory(tmp_path):
    file = InputFile(saved(tmp_path, "a.xml", "<root>" + "<r>Some text.</r>" * 50_000 + "</root>"))
    sizes = [len(each.getparent()) for number, each in enumerate(xml.records(file, [], ["r"])) if number % 5000 == 0]
    assert len(sizes) == 10 and max(sizes) < 10_000


@pytest.mark.parametrize(
    ("limit", "name", "text", "message"),
    [
        ("MOST_RECORDS", "a.tmx", tmx(*[{"en": "Yes."}] * 200), "100 entries"),
        ("MOST_MARKUP", "a.tmx", tmx({"en": "<hi/>" * 200}), "<tu> holds more than the limit of 100 tags"),
        ("MOST_MARKUP", "a.xml", "<text>" + "<s>Yes.</s>" * 200 + "</text>", "<text> holds more"),
    ],
    ids=["records", "one record", "whole tree"],
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name, text, message):
    monkeypatch.setattr(xml, limit, 100)
    with pytest.raises(FileError, match=message):
        read_document(saved(tmp_path, name, text))


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("ISO-8859-2", "iso8859_2", "Hűtő."),
        ("windows-1251", "cp1251", "Да."),
        ("GBK", "gbk", "好。"),
        ("EUC-KR", "euc_kr", "네."),
        ("ISO-2022-JP", "iso2022_jp", "はい。"),
        ("Shift_JIS", "utf-8", "はい。"),
        ("UTF-16", "utf-8", "はい。"),
        ("UTF-16", "utf-16-be", "はい。"),
    ],
)
def test_the_declared_encoding_holds_unless_the_file_was_saved_again_as_unicode(tmp_path, declared, actual, text):
    content = f"<?xml version='1.0' encoding='{declared}'?>{tmx({'xx': text})}".encode(actual)
    assert tiers_and_notes(saved(tmp_path, "a.tmx", content)) == ({"xx": [text]}, [])


def test_the_user_s_encoding_overrides_the_declaration(tmp_path):
    path = saved(tmp_path, "a.tmx", f"<?xml version='1.0' encoding='latin1'?>{tmx({'ru': 'Да.'})}".encode("cp1251"))
    assert texts(read_transcript(path, ReadOptions(encoding="cp1251"))) == ["Да."]


@pytest.mark.parametrize("namespace", ["", "http://www.lisa.org/tmx14"])
@pytest.mark.parametrize(
    ("language", "segment", "text"),
    [
        ("en", "Un<bpt>&lt;b></bpt>like<ept>&lt;/b></ept>ly.", "Unlikely."),
        (
            "en",
            "Bees<ph>&lt;br/></ph>fly<ph type='lb'>{1}</ph>far<ut>\\line </ut>away<ph x='1'/>.",
            "Bees fly far away.",
        ),
        ("en", "Bees <ph>&lt;br/></ph><hi>fly<it>&lt;/p></it>far</hi>.", "Bees fly far."),
        ("en", "Honey<ph>&amp;shy;</ph>bee", "Honeybee"),
        ("ja", "蜂は<ph>&lt;br/></ph>飛ぶ。", "蜂は飛ぶ。"),
    ],
)
def test_tmx_codes_are_no_text_but_a_break_parts_words(tmp_path, namespace, language, segment, text):
    path = saved(tmp_path, "a.tmx", tmx({language: segment}, namespace=namespace))
    assert tiers_and_notes(path) == ({language: [text]}, [])


@pytest.mark.parametrize("source", ["ja", "JA-jp", "ja_JP"])
def test_regional_codes_are_their_languages(tmp_path, source):
    units = {"en-US": "One.", "ja-JP": "一。"}, {"en-GB": "Two.", "ja": "二。"}, {"EN": "Three.", "ja-JP": "三。"}
    read = read_bitext(saved(tmp_path, "a.tmx", tmx(*units, source=source)))
    assert (read.source.language, texts(read.target), shapes(read)) == ("ja", ["One.", "Two.", "Three."], [(1, 1)] * 3)


def test_two_regional_forms_of_one_entry_stay_apart(tmp_path):
    path = saved(tmp_path, "a.tmx", tmx({"en-US": "Color.", "en-GB": "Colour."}, source="en-GB"))
    assert texts(read_bitext(path).source) == ["Colour."]


@pytest.mark.parametrize(
    "group",
    [
        '<tig><term>{}</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>',
        '<ntig><termGrp><term>{}</term><termNote type="normativeAuthorization">supersededTerm</termNote>'
        "</termGrp></ntig>",
        '<termSec><term>{}</term><b:administrativeStatus xmlns:b="b">notRecommended</b:administrativeStatus></termSec>',
    ],
)
def test_deprecated_terms_are_left_out(tmp_path, group):
    kept = '<tig><term>{}</term><termNote type="administrativeStatus">admittedTerm-admn-sts</termNote></tig>'
    english = f'<langSet xml:lang="en-GB">{group.format("skep")}{kept.format("hive")}</langSet>'
    entry = f'<termEntry>{english}<langSet xml:lang="ja-JP">{kept.format("巣箱")}</langSet></termEntry>'
    notes = []
    pairs = read_glossary(saved(tmp_path, "a.tbx", f"<martif>{entry}</martif>"), warn=notes.append)
    assert [(pair.first, pair.second) for pair in pairs] == [("巣箱", "hive")] and "'skep'" in str(notes[0])


@pytest.mark.parametrize(
    ("events", "sentences"),
    [
        (
            ["Bees are ex", "tra", "ordinary", ". ", "They ", "don'", "t rest. "],
            [("Bees are extraordinary.", 0, 4), ("They don't rest.", 4, 7)],
        ),
        (["Bees are", "", "here. "], [("Bees are here.", 0, 3)]),
        (["Bees", "are", "here."], [("Bees are here.", 0, 3)]),
        (["Bees are ", "here in", "London. "], [("Bees are here in London.", 0, 3)]),
    ],
)
def test_a_word_runs_on_across_exmaralda_events_where_spaces_end_words(tmp_path, events, sentences):
    read = read_transcript(saved(tmp_path, "a.exb", exb(*events)))
    assert [(each.text, each.start, each.end) for each in read.sentences] == sentences


@pytest.mark.parametrize(
    "body",
    [
        "<p><s>Bees fly.</s><s>They <i>hum</i>.</s></p><p><s>Yes.</s></p>",
        '<p id="1"><s id="1:1">Bees fly.</s><s>They hum.</s></p><p>Yes.</p>',
        '<p id="1">Bees <b>fly</b>. They<lb/>hum.</p><p id="2">Yes.</p>',
        "<teiHeader><p>A title.</p></teiHeader><s><w>Bees</w><w>fly.</w></s><s>They hum.</s><s>Yes.</s>",
    ],
)
def test_an_intertext_text_needs_no_ids(tmp_path, body):
    assert texts(read_transcript(saved(tmp_path, "a.xml", f"<text>{body}</text>"))) == [
        "Bees fly.",
        "They hum.",
        "Yes.",
    ]


def test_links_find_sentences_without_ids_by_intertext_s_numbering(tmp_path):
    saved(tmp_path, "t.ja-00.xml", "<doc><p><s>一。</s><s>二。</s></p><p><s>三。</s></p></doc>")
    saved(tmp_path, "t.en-00.xml", "<doc>Stray.<s>One, two.</s><s>Three.</s></doc>")
    links = '<link xtargets="1;1:1 1:2"/><link xtargets="2;2:1"/>'
    path = saved(tmp_path, "t.xml", f'<linkGrp fromDoc="t.ja-00.xml" toDoc="t.en-00.xml">{links}</linkGrp>')
    notes = []
    assert shapes(read_bitext(path, warn=notes.append)) == [(2, 1), (1, 1)]
    assert "t.en-00.xml, line 1: text outside the sentences was left out" in str(notes[0])


def test_xml_that_is_no_text_is_refused(tmp_path):
    with pytest.raises(FileError, match="of no kind that can be read"):
        read_document(saved(tmp_path, "a.xml", "<settings><volume>11</volume></settings>"))


def test_an_exmaralda_point_without_a_time_gives_an_estimated_one(tmp_path):
    path = saved(tmp_path, "a.exb", exb("Bees fly. ", "They hum. ").replace('time="1"', ""))
    edges = [(each.start_estimated, each.end_estimated) for each in read_transcript(path).sentences]
    assert edges == [(False, True), (True, False)]
