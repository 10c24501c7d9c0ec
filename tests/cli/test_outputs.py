import os
import stat

import pytest

from hubalign.formats import read_bitext, write_bitext
from hubalign.services.files.imports import DEMO_FILES
from tests.builders import numbered
from tests.formats.samples import saved


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "align a.json -o a.json",
        "align a.json --glossary g.tsv -o g.tsv",
        "align a.json -o p.hubalign --format json",
        "align in -o in",
        "align in -o in/ja --format tsv",
        "export a.ja.en.xml -o a.xml",
        "export p.hubalign -o a.json",
        "export p.hubalign -o . --format json",
        "glossary g.tsv -o g.tsv",
    ],
)
def test_no_output_replaces_an_input_or_a_project(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "a.ja.en.xml"):
        write_bitext(numbered([(1, 1)]), tmp_path / name)
    saved(tmp_path, "g.tsv", "蜂蜜\thoney\n")
    (tmp_path / "in" / "ja").mkdir(parents=True)
    (tmp_path / "in" / "en").mkdir()
    saved(tmp_path, "in/ja/t.tsv", "1\t2\tこんにちは。\n")
    saved(tmp_path, "in/en/t.tsv", "2\t3\tHello.\n")
    assert run("import", "p.hubalign", "a.json")[0] == 0
    before = contents(tmp_path)
    status, _, error = run(*command.split())
    assert status == 1 and "choose another name" in error and contents(tmp_path) == before


@pytest.mark.skipif(os.name != "posix", reason="Windows has other links and permissions")
def test_a_replaced_file_stays_private_and_a_link_stays_a_link(run, tmp_path):
    (real := saved(tmp_path, "real.json", "old")).chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    assert run("align", *DEMO_FILES, "--method", "naive", "-o", link)[0] == 0
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o600 and read_bitext(real).links
    os.mkfifo(pipe := tmp_path / "pipe.json")
    assert "not a file" in run("export", real, "-o", pipe)[2] and pipe.is_fifo()


def test_tags_are_never_printed_when_they_were_to_be_stripped(run):
    assert run("align", *DEMO_FILES, "--strip-tags")[:2] == (1, "")


def test_a_glossary_goes_into_a_project_and_comes_out_in_another_format(run, demo_project, tmp_path):
    terms = saved(tmp_path, "用語 集.csv", "英語,日本語\nhive,巣箱\nhoney,蜂蜜\n".encode("cp932"))
    assert run("glossary", terms, "-o", demo_project, "--encoding", "cp932")[2] == "Pairs added: 2\n"
    assert run("glossary", terms, "-o", demo_project)[2].endswith("Pairs added: 0\n")
    assert "also the input" in run("glossary", demo_project, "-o", terms)[2]
    assert run("glossary", demo_project, "-o", tmp_path / "g.tbx")[0] == 0
    assert run("glossary", tmp_path / "g.tbx", "-o", tmp_path / "g.tsv")[0] == 0
    assert (tmp_path / "g.tsv").read_text("utf-8-sig").split() == ["ja", "en", "巣箱", "hive", "蜂蜜", "honey"]
