import argparse
import json

import pytest

from hubalign.cli import words
from hubalign.formats import read_aligned, write_bitext
from hubalign.model import FileError, RowState
from tests.words.talks import talk
from tests.words.test_aligner import BEES, SCHOOL, invented_languages


def run(*arguments):
    parser = argparse.ArgumentParser()
    words.add(parser.add_subparsers())
    options = parser.parse_args(["words", *map(str, arguments)])
    options.run(options)


def links_of(path):
    return json.loads(path.read_text("utf-8"))["word_links"]


@pytest.fixture
def aligned(tmp_path):
    bitext = talk(("(F えー)" + SCHOOL[0], SCHOOL[1]), (BEES[0], None))
    first, second = bitext.links
    write_bitext(bitext.with_links([first._replace(state=RowState.CONFIRMED), second]), tmp_path / "talk.json")
    return tmp_path / "talk.json"


def test_the_rows_are_kept_and_word_links_are_added(aligned, tmp_path):
    run(aligned, "-o", tmp_path / "out.json")
    assert read_aligned(tmp_path / "out.json") == read_aligned(aligned)
    first = links_of(tmp_path / "out.json")[0]
    assert first == {"source": [0, 6, 8], "target": [0, 4, 12], "probability": pytest.approx(0.9, abs=0.1)}


def test_pharaoh_lines_hold_the_tokens_and_their_pairs(aligned, tmp_path):
    run(aligned, "-o", tmp_path / "out.pharaoh")
    linked, omitted = (tmp_path / "out.pharaoh").read_text("utf-8").splitlines()
    assert linked == (
        "子供 たち は 学校 で 音楽 と 歴史 を 勉強 し ます 。 ||| The children study music and history at school . "
        "||| 0-1 3-7 5-3 7-5 9-2"
    )
    assert omitted.split(" ||| ")[1:] == ["", ""]


def test_a_folder_teaches_each_of_its_files_whatever_their_names(tmp_path):
    large, small = invented_languages(150)[0], invented_languages(1)[0]
    for folder, names in (("one", "ab"), ("two", "ba")):
        (tmp_path / folder).mkdir()
        for name, bitext in zip(names, (large, small), strict=True):
            write_bitext(bitext, tmp_path / folder / f"{name}.json")
        run(tmp_path / folder, "-o", tmp_path / f"{folder} out")
    run(tmp_path / "one/b.json", "-o", tmp_path / "alone.json")
    assert links_of(tmp_path / "alone.json") == []
    assert links_of(tmp_path / "one out/b.json") == links_of(tmp_path / "two out/a.json") != []


def test_a_glossary_file_is_used(tmp_path):
    write_bitext(talk(("倉庫で林檎を見た。", "I saw a zorblat in the big old warehouse.")), tmp_path / "talk.json")
    (tmp_path / "terms.csv").write_text("ja,en\n林檎,zorblat\n", "utf-8")
    run(tmp_path / "talk.json", "--glossary", tmp_path / "terms.csv", "-o", tmp_path / "out.json")
    assert any((x["source"], x["target"]) == ([0, 3, 5], [0, 8, 15]) for x in links_of(tmp_path / "out.json"))


def test_a_file_with_no_rows_is_named_and_nothing_is_written(aligned, tmp_path):
    write_bitext(talk(BEES).without_links(), tmp_path / "unaligned.json")
    with pytest.raises(FileError, match=r"unaligned\.json"):
        run(tmp_path, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("name", "cause"), [("talk.json", "overwritten"), ("out.xlsx", r"\.json or \.pharaoh")])
def test_an_output_that_would_lose_something_is_refused(aligned, tmp_path, name, cause):
    before = aligned.read_bytes()
    with pytest.raises(FileError, match=cause):
        run(aligned, "-o", tmp_path / name)
    assert list(tmp_path.iterdir()) == [aligned] and aligned.read_bytes() == before


def test_the_service_and_the_result_types_load_no_numeric_library(python):
    code = "import sys, hubalign.services.word_links, hubalign.cli.words; print('numpy' in sys.modules)"
    assert python("-c", code).stdout.strip() == "False"
