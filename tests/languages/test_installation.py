import argparse
import gzip
import shutil
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from hubalign.align.features.profile import profile
from hubalign.cli import dictionary as command
from hubalign.languages import DICTIONARIES, get_language
from hubalign.languages.dictionaries import installation, meanings
from hubalign.languages.dictionaries.cache import cache_folder
from hubalign.languages.dictionaries.dictionary import Gloss, index_of
from hubalign.languages.words import words
from hubalign.model import HubalignError, Sentence, Transcript, no_progress

JMDICT = DICTIONARIES[0]
XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [<!ENTITY uk "word usually written using kana alone">]>
<!-- JMdict created: 2026-03-04 -->
<JMdict>
<entry><k_ele><keb>巣箱</keb><ke_pri>news1</ke_pri></k_ele><r_ele><reb>すばこ</reb></r_ele>
<sense><gloss>Hive (for bees)</gloss><gloss xml:lang="ger">Stock</gloss></sense><sense><gloss>nest box</gloss></sense>
</entry>
<entry><k_ele><keb>蜂</keb></k_ele><r_ele><reb>はち</reb><re_pri>ichi1</re_pri></r_ele>
<sense><misc>&uk;</misc><gloss>bee</gloss></sense></entry>
</JMdict>""".encode()


@pytest.fixture(autouse=True)
def _no_dictionary(tmp_path, monkeypatch):
    """As on Windows, with a cache that has only the English tables."""
    get_language("en").prepare(no_progress)
    (tmp_path / "cache").mkdir()
    for table in cache_folder().glob("english-*.sqlite"):
        shutil.copy(table, tmp_path / "cache")
    monkeypatch.setenv("HUBALIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HUBALIGN_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setitem(sys.modules, "jamdict_data", None)
    meanings.prepare()
    yield
    JMDICT.refresh()


@pytest.fixture
def xml(tmp_path):
    (tmp_path / "JMdict_e").write_bytes(XML)
    return tmp_path / "JMdict_e"


@pytest.fixture
def served(tmp_path):
    """The address of a local server for the test's folder."""
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run_command(*arguments):
    parser = argparse.ArgumentParser()
    command.add(parser.add_subparsers())
    options = parser.parse_args(["dictionary", *map(str, arguments)])
    options.run(options)


def meaning(text):
    return dict(meanings.of_word(words(text, "ja")[0], "ja", "en"))


def test_without_a_dictionary_words_meet_by_sound_and_the_user_is_told_how_to_get_it(caplog):
    assert "bee" not in meaning("蜂") and "system" in meaning("システム")
    installation._warn_once.cache_clear()
    for _ in range(2):
        assert len(profile(Transcript("ja", [Sentence("図書館の蜂")]), "en", [], read_words=True).type) == 3
    assert caplog.text.count("JMdict is not installed") == 1
    assert installation.dictionary_in_use("en", "ja") is None
    assert "hubalign dictionary fetch" in installation.missing_dictionary("en", "ja")
    assert installation.missing_dictionary("de", "fr") is None


def test_an_added_file_is_used_at_once_with_its_english_senses_ranked(xml):
    assert "bee" not in meaning("蜂")
    assert installation.add_dictionary(xml) == installation.dictionary_in_use("ja", "en") == "JMdict 2026-03-04"
    assert JMDICT.glosses("巣箱") == [Gloss(0, "hive"), Gloss(1, "nest box")]
    assert [JMDICT.glosses(form) for form in ("蜂", "はち", "すばこ")] == [[Gloss(2, "bee")], [Gloss(0, "bee")], []]
    assert "bee" in meaning("蜂") and installation.missing_dictionary("ja", "en") is None


def test_an_update_replaces_the_edition_and_outlives_the_cache(xml, tmp_path):
    installation.add_dictionary(xml)
    xml.write_bytes(gzip.compress(XML.replace(b"2026", b"2027").replace(b">bee<", b">wasp<")))
    assert installation.add_dictionary(xml) == "JMdict 2027-03-04"
    assert len(JMDICT.added_files()) == 1 and "wasp" in meaning("蜂")
    xml.unlink()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HUBALIGN_CACHE", str(tmp_path / "empty"))
        index_of.cache_clear()
        JMDICT.refresh()
        assert JMDICT.glosses("はち") == [Gloss(0, "wasp")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JMdict"),
        (b"<html>Not found</html>", "not JMdict"),
        (XML[:-30], "cut short"),
        (gzip.compress(XML)[:-30], "cut short"),
        (b"<JMdict></JMdict>", "no entries"),
    ],
    ids=["empty", "page", "short", "short gzip", "no entries"],
)
def test_a_bad_file_is_named_and_changes_nothing(content, cause, xml):
    installation.add_dictionary(xml)
    xml.write_bytes(content)
    with pytest.raises(HubalignError, match=f"JMdict_e: .*{cause}"):
        installation.add_dictionary(xml)
    assert JMDICT.title == "JMdict 2026-03-04"


def test_the_command_lists_and_fetches(served, tmp_path, capsys):
    run_command()
    assert "JMdict (ja-en): missing" in capsys.readouterr().out
    with pytest.raises(HubalignError, match=r"JMdict_e\.gz: the download failed"):
        run_command("fetch", "--url", f"{served}/JMdict_e.gz")
    (tmp_path / "JMdict_e.gz").write_bytes(gzip.compress(XML))
    run_command("fetch", "--url", f"{served}/JMdict_e.gz")
    run_command("list")
    assert "JMdict 2026-03-04 (ja-en)" in capsys.readouterr().out
