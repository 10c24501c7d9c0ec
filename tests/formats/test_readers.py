import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hubalign.formats import ReadOptions, archive, input, read_bitext, read_document, read_transcript
from hubalign.model import FileError, Recording
from tests.formats.samples import SAID, TEXTS, docx, eaf, heard, paragraph, saved, segments, srt, timed, word_table


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_every_format_gives_the_same_units(tmp_path, name, encoding, ending):
    for each in (name, "saved-as.txt"):
        path = saved(tmp_path, each, TEXTS[name].replace("\n", ending).encode(encoding))
        assert list(segments(path).values()) == [SAID]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_japanese_encodings_are_read_whatever_the_declaration_says(tmp_path, demo, encoding):
    said = [(s.text, k, k + 0.5) for k, s in enumerate(demo.source.sentences) if "<" not in s.text]
    assert segments(saved(tmp_path, "a.eaf", eaf(ja=said).encode(encoding))) == {"ja": said}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_cut_off_in_mid_character_is_refused(tmp_path, encoding):
    with pytest.raises(FileError, match="mid-character"):
        read_document(saved(tmp_path, "a.txt", "皆さん、こんにちは。今日は蜂の話をします。".encode(encoding)[:-1]))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.eaf", '"2000"', '"soon"', "line 5: TIME_VALUE 'soon' is not a time"),
        ("a.eaf", 'REF2="t1"', 'REF2="t99"', "time slot that is not there"),
        ("a.eaf", "</TIER>", "", "broken or cut off"),
        ("a.exb", 'end="T2.0"', 'end="T9"', "line 2: the event refers to a point"),
        ("a.TextGrid", "0 66 3", "0 66 4", "cut off"),
        ("a.TextGrid", "0 66 3", "0 66 2", "more here than the sizes"),
        ("a.srt", "00:00:02,500 -->", "00:00:0x,500 -->", "line 6: '00:00:0x,500' is not a time"),
        ("a.srt", "--> 00:00:04,000", "", "line 6: the times"),
        ("a.sbv", ",0:00:04.000", "", "line 4: the times"),
        ("a.sbv", "0:00:02.500", "0:00:02.x00", "line 4: the times"),
        ("a.OStt", "C 250.0 400.0", "C 250.0", "line 4: a line of an ELITR"),
        ("a.json", "2.5", '"late"', r"segments\[1\]"),
        ("a.tsv", "2.5\t", "2.5s?\t", "line 3: the start time '2.5s\\?'"),
        ("a.csv", '"NA"', "NA, indeed", "line 2: the row has more than 3 cells"),
    ],
)
def test_a_malformed_file_is_refused_with_its_place_and_cause(tmp_path, name, old, new, message):
    with pytest.raises(FileError, match=f"{name}.*{message}"):
        read_document(saved(tmp_path, name, TEXTS[name].replace(old, new)))


_PIECES = st.sampled_from([*'\n\t",;:<>/&-. 0{}[]!é語', "-->", "1e999", "nan", "99999999999999999999", "null", ""])


@pytest.mark.parametrize("name", TEXTS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)
@given(changes=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), _PIECES), min_size=1, max_size=4))
def test_a_mangled_file_is_read_or_refused_but_never_crashes(tmp_path, name, changes):
    text = TEXTS[name]
    for share, length, piece in changes:
        at = int(share * len(text))
        text = text[:at] + piece + text[at + length :]
    with suppress(FileError):
        for sentence in heard(saved(tmp_path, name, text))[0]:
            assert sentence.text and (sentence.start is None or sentence.end is None or sentence.start <= sentence.end)


@pytest.mark.parametrize("declaration", ['[<!ENTITY x SYSTEM "{}">]', 'SYSTEM "{}"'])
def test_external_entities_are_not_loaded(tmp_path, declaration):
    other = saved(tmp_path, "other", '<!ENTITY x "elsewhere">')
    text = f'<!DOCTYPE tmx {declaration.format(other.as_uri())}><tmx><tu><tuv lang="en"><seg>&x;</seg></tuv></tu></tmx>'
    with pytest.raises(FileError, match="&x; are not loaded"):
        read_document(saved(tmp_path, "a.tmx", text))
    other.write_text("<!broken, so that reading it would fail")
    assert segments(saved(tmp_path, "a.tmx", text.replace("&x;", "Hi."))) == {"en": [("Hi.", None, None)]}


def test_limits_on_size_nesting_and_unpacked_size(tmp_path, monkeypatch):
    with pytest.raises(FileError, match="depth"):
        read_document(saved(tmp_path, "a.tmx", "<tmx>" + "<hi>" * 300 + "</hi>" * 300 + "</tmx>"))
    with pytest.raises(FileError, match="nested too deeply"):
        read_document(saved(tmp_path, "a.json", '{"a":' + "[" * 100_000))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("xl/worksheets/sheet1.xml", '<row r="1"><c r="XFD1048576"><v>1</v></c></row>')
    with pytest.raises(FileError, match="limit of 10,000,000 cells"):
        read_document(saved(tmp_path, "a.xlsx", file.getvalue()))
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 100)
    with pytest.raises(FileError, match="unpacked"):
        read_document(saved(tmp_path, "a.docx", docx(paragraph("Hello."))))
    monkeypatch.setattr(input, "LARGEST_FILE", 10)
    with pytest.raises(FileError, match="larger than the limit"):
        read_document(saved(tmp_path, "a.txt", "More than ten bytes."))


def test_elan_references_inherit_times_in_any_order_and_media_is_found_beside_the_file(tmp_path):
    def tier(name, *annotations):
        value = '<REF_ANNOTATION ANNOTATION_ID="{0}" ANNOTATION_REF="{1}" {2}><ANNOTATION_VALUE>{0}</ANNOTATION_VALUE>'
        return (
            f'<TIER TIER_ID="{name}">'
            + "".join(value.format(*a) + "</REF_ANNOTATION>" for a in annotations)
            + "</TIER>"
        )

    children = tier("gloss", ("G", "two", "")) + tier(
        "word", ("two", "a0", 'PREVIOUS_ANNOTATION="one"'), ("one", "a0", "")
    )
    path = saved(tmp_path, "a.eaf", eaf(en=[("One two.", 1, 3)]).replace("<TIER ", children + "<TIER ", 1))
    assert segments(path) == {
        "gloss": [("G", 2, 3)],
        "word": [("one", 1, 2), ("two", 2, 3)],
        "en": [("One two.", 1, 3)],
    }
    assert read_transcript(path).recording == Recording("C:/elsewhere/my talk.wav", offset=1.5)
    beside = saved(tmp_path, "my talk.wav", b"")
    assert read_transcript(path).recording.path == str(beside)


def test_whisper_word_times_time_a_cut_inside_a_segment(tmp_path):
    words = [{"word": w, "start": a, "end": b} for w, a, b in [(" Yes.", 0, 1), (" Thank", 8, 9), (" you.", 9, 10)]]
    path = saved(
        tmp_path,
        "a.json",
        json.dumps({"segments": [{"text": " Yes. Thank you.", "start": 0, "end": 10, "words": words}]}),
    )
    assert timed(read_transcript(path).sentences) == [("Yes.", 0, 1), ("Thank you.", 8, 10)]
    assert len(read_transcript(path, ReadOptions(presegmented=True)).sentences) == 1


def test_word_gives_paragraphs_without_deleted_text_or_a_table(tmp_path):
    changed = "<w:p><w:r><w:t>Two</w:t></w:r><w:del><w:r><w:t>gone</w:t></w:r></w:del>"
    changed += "<w:ins><w:r><w:t>.</w:t></w:r></w:ins></w:p>"
    assert segments(saved(tmp_path, "a.docx", docx(paragraph("One.") + changed)))["text"] == [
        ("One.", None, None),
        ("Two.", None, None),
    ]
    rows = [("Text", "Start", "End"), *SAID]
    assert segments(saved(tmp_path, "a.docx", docx(paragraph("Title") + word_table(rows)))) == {"Text": SAID}


def test_a_ladder_takes_its_texts_and_drops_paragraph_marks(tmp_path):
    texts = [saved(tmp_path, "ja", "一。\n<p>\n二。\n三。\n"), saved(tmp_path, "en", "One.\n<p>\nTwo, three.\n")]
    ladder = saved(tmp_path, "a.ladder", "0\t0\t0.5\n1\t1\t0\n2\t2\t0.3\n4\t3\t0\n")
    assert [link.shape for link in read_bitext(ladder, texts=texts).links] == [(1, 1), (2, 1)]
    with pytest.raises(FileError, match="--texts"):
        read_bitext(ladder)


def test_foreign_tmx_drops_inline_codes_and_takes_its_source_language_first(tmp_path):
    units = (
        '<tu><tuv lang="EN"><seg>A <bpt>&lt;b></bpt><hi>bee</hi>.</seg></tuv><tuv lang="JA"><seg>蜂。</seg></tuv></tu>'
    )
    text = f'<tmx><header srclang="ja"/><body>{units}<tu><tuv lang="ja"><seg>はい。</seg></tuv></tu></body></tmx>'
    read = read_bitext(saved(tmp_path, "a.tmx", text))
    assert [link.shape for link in read.links] == [(1, 1), (1, 0)] and read.target.sentences[0].text == "A bee."


def test_the_shared_inputs_read_as_expected(shared):
    for name, expected in json.loads((shared / "inputs" / "expected.json").read_text("utf-8")).items():
        if isinstance(expected, str):
            with pytest.raises(FileError, match=r"line 3: the start time"):
                read_document(shared / "inputs" / name)
            continue
        found = segments(shared / "inputs" / name)
        assert list(found.values()) == [
            [(s["text"], s.get("start"), s.get("end")) for s in t] for t in expected.values()
        ]
        assert all(name in ("", own) for name, own in zip(expected, found, strict=True))


def test_the_shared_samples_have_the_counts_in_their_readme(shared):
    lines = [line.split(" | ") for line in (shared / "formats" / "README.md").read_text("utf-8").splitlines()]
    listed = {line[0][2:]: line[3] for line in lines if len(line) == 5 and "/" in line[0] and "schemas" not in line[0]}
    assert len(listed) > 40
    for name, said in listed.items():
        wanted = [int(count) for count in re.findall(r" (\d+)(?:;|$)", said)]
        found = [len(units) for units in segments(shared / "formats" / name).values()]
        if said.startswith("units"):
            wanted = wanted[1:]
        elif said.startswith("links"):
            links = read_bitext(shared / "formats" / name).links
            found = [len(links), sum(not link.two_sided for link in links)]
        elif said.startswith(("rows", "entries")):
            found = [sum(found) if "eaf" in name else found[0] + name.endswith("words.tsv")]
        assert found == wanted, name


def test_intertext_gives_unlinked_sentences_rows_and_refuses_crossing_links(tmp_path):
    for name in ("ja", "en"):
        saved(tmp_path, f"{name}.xml", "<text>" + "".join(f'<s id="{k}">{name} {k}</s>' for k in "1234") + "</text>")

    def shapes(*targets):
        links = "".join(f'<link xtargets="{each}"/>' for each in targets)
        path = saved(tmp_path, "a.xml", f'<linkGrp fromDoc="ja.xml" toDoc="en.xml">{links}</linkGrp>')
        return [link.shape for link in read_bitext(path).links]

    assert shapes("1;1", "2 3;3") == [(1, 1), (1, 0), (1, 2), (1, 0), (0, 1)]
    with pytest.raises(FileError, match="out of order"):
        shapes("2;1", "1;2")
    with pytest.raises(FileError, match=r"'9' are not in en\.xml"):
        shapes("9;1")


@pytest.mark.parametrize("name", ["a.txt", "a.srt"])
@pytest.mark.parametrize(("limit", "cause"), [("MOST_CHARACTERS", "3 characters"), ("MOST_ENDS", "3 lines, stops")])
def test_text_too_long_to_cut_into_sentences_is_refused(tmp_path, monkeypatch, name, limit, cause):
    text = "Yes. No. Well. Perhaps."
    monkeypatch.setattr(input, limit, 3)
    with pytest.raises(FileError, match=f"{name}.*{cause}"):
        read_transcript(saved(tmp_path, name, srt((text, 1, 3)) if name == "a.srt" else text))
