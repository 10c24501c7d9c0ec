import json

import pytest

import hubalign
from hubalign.formats import ReadOptions, ReadWarning, read_document, read_pair
from hubalign.formats.glossaries import word_lists
from hubalign.formats.input import EncodingError, InputFile
from hubalign.formats.pairing import file_pairing
from hubalign.services.files.import_preview import preview
from tests.formats.samples import saved

RUSSIAN = "Добрый день, коллеги. Сегодня я расскажу о том, как устроен наш новый склад и почему он работает быстрее."
JAPANESE = "皆さん、こんにちは。今日は新しい倉庫の仕組みと、それが速く動く理由についてお話しします。"
PASSAGES = {
    "gbk": "各位同事，大家好。今天我要介绍我们的新仓库是怎样建成的，以及它为什么工作得更快。",
    "cp1251": RUSSIAN,
    "iso8859_2": "Dzień dobry państwu. Dziś opowiem, jak zbudowaliśmy nasz nowy magazyn i dlaczego są w nim roboty.",
    "cp949": "여러분, 안녕하세요. 오늘은 우리의 새 창고가 어떻게 만들어졌는지 말씀드리겠습니다.",
    "cp1252": "Bonjour à tous. Aujourd’hui, je présente notre entrepôt, qui a été construit l’été dernier.",
    **dict.fromkeys(["iso2022_jp", "cp932", "euc_jp", "utf-16"], JAPANESE),
}
UNSURE = "We call it 養蜂 over here."


def first_unit(path, choice=None):
    warnings = []
    return read_document(path, choice, warn=warnings.append).tiers[0].units[0].text, [str(each) for each in warnings]


@pytest.mark.parametrize("encoding", PASSAGES)
def test_the_encoding_is_detected(tmp_path, encoding):
    assert first_unit(saved(tmp_path, "a.txt", PASSAGES[encoding].encode(encoding)))[0] == PASSAGES[encoding]


def test_utf8_is_seen_however_late_its_first_wide_letter_comes(tmp_path):
    assert InputFile(saved(tmp_path, "a.txt", "Well. " * 100_000 + "Café.")).text.endswith("Café.")


def test_an_unsure_guess_is_named_and_can_be_overridden(tmp_path):
    path = saved(tmp_path, "a.txt", UNSURE.encode("cp932"))
    (warning,) = first_unit(path)[1]
    assert "a.txt: read as " in warning and "--encoding" in warning
    assert first_unit(path, ReadOptions(encoding="Shift_JIS")) == (UNSURE, [])


def test_a_named_encoding_spares_the_other_side_if_that_is_in_unicode(tmp_path):
    paths = saved(tmp_path, "ru.txt", RUSSIAN.encode("koi8-r")), saved(tmp_path, "ja.txt", JAPANESE)
    talk = read_pair(*paths, ReadOptions(encoding="koi8-r"))
    assert (talk.source.units[0].text, talk.target.units[0].text) == (RUSSIAN, JAPANESE)


def test_a_named_encoding_that_does_not_fit_is_refused_at_its_line(tmp_path):
    with pytest.raises(EncodingError, match="line 2: the text is not ascii"):
        first_unit(saved(tmp_path, "a.txt", "One.\nCafé."), ReadOptions(encoding="ascii"))


def test_webvtt_is_utf8_so_a_broken_byte_costs_one_character(tmp_path):
    start = b"WEBVTT\n\n00:01.000 --> 00:02.000\n"
    text, (warning,) = first_unit(saved(tmp_path, "a.vtt", start + "Déjà ".encode() + b"\xe9 vu."))
    assert text == "Déjà \ufffd vu." and "line 4" in warning
    path = saved(tmp_path, "a.vtt", start + RUSSIAN.encode("cp1251"))
    with pytest.raises(EncodingError, match="must be in UTF-8"):
        first_unit(path)
    assert first_unit(path, ReadOptions(encoding="cp1251")) == (RUSSIAN, [])


def test_every_command_passes_on_the_warning_and_takes_the_option(run, tmp_path):
    table = saved(tmp_path, "a.tsv", f"source\ttarget\n{UNSURE}\tSo they say.\n".encode("cp932"))
    for command in (
        ["inspect", table],
        ["align", table, "--method", "naive"],
        ["export", table, "-o", tmp_path / "out.json"],
        ["import", tmp_path / "p.hubalign", table],
    ):
        status, _, messages = run(*command)
        assert status == 0 and messages.count("which is a guess") == 1
        status, _, messages = run(*command, "--encoding", "cp932")
        assert status == 0 and "guess" not in messages
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["source"][0]["text"] == UNSURE


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(run, capsys, name):
    with pytest.raises(SystemExit):
        run("inspect", "a.txt", "--encoding", name)
    assert f"'{name}' is not an encoding" in capsys.readouterr().err


def test_the_library_gives_python_warnings(tmp_path):
    with pytest.warns(UserWarning, match="a guess"):
        hubalign.read(saved(tmp_path, "a.txt", UNSURE.encode("cp932")), saved(tmp_path, "b.txt", JAPANESE))


def test_the_preview_opens_each_file_once_and_gives_its_encoding(tmp_path, monkeypatch):
    paths = saved(tmp_path, "a.txt", UNSURE.encode("cp932")), saved(tmp_path, "b.txt", JAPANESE)
    opened, real_open = [], type(tmp_path).open
    monkeypatch.setattr(type(tmp_path), "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k))
    shown = preview(file_pairing.of_pair(*paths), ReadOptions())
    assert [path for path in opened if path in paths] == list(paths)
    assert [side.encoding.sure for side in shown.sides] == [False, True] and len(shown.warnings) == 1


def test_a_long_list_is_read_in_the_encoding_of_its_first_wide_letters_or_in_a_named_one(tmp_path):
    path = saved(tmp_path, "words.txt", ("word " * 200 + "\n") * 3000 + JAPANESE)
    assert list(word_lists.lines(path))[-1] == JAPANESE
    path.write_bytes(UNSURE.encode("cp932"))
    assert list(word_lists.lines(path, "cp932")) == [UNSURE]
    with pytest.warns(ReadWarning, match="a guess"):
        list(word_lists.lines(path))


def test_a_glossary_is_converted_from_a_named_encoding(run, tmp_path):
    path = saved(tmp_path, "terms.tsv", "ja\ten\n養蜂\tbeekeeping\n".encode("euc_jp"))
    assert run("glossary", path, "-o", tmp_path / "out.csv", "--encoding", "euc_jp") == (0, "", "")
    assert "養蜂" in (tmp_path / "out.csv").read_text("utf-8")


def test_a_file_of_plain_ascii_is_said_to_be_ascii(tmp_path):
    assert read_document(saved(tmp_path, "a.txt", "Good morning.")).encoding == ("ascii", True)
