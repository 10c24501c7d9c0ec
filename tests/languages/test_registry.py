import pytest

from hubalign.languages import LANGUAGES, code, detect, get_language, joiner, named_language


@pytest.mark.parametrize(
    ("name", "bare"),
    [("en-US", "en"), ("en_GB", "en"), ("ja-JP", "ja"), ("zh-Hans-CN", "zh"), ("es-419", "es"), ("English (UK)", "en")],
)
def test_a_regional_code_is_its_language(name, bare):
    assert code(name) == named_language(name) == get_language(name).code == bare


def test_an_unknown_language_gets_the_generic_rules():
    assert (code("IS-is"), named_language("speaker"), joiner("is"), joiner("zh-TW")) == ("is", None, " ", "")


def test_no_name_belongs_to_two_languages():
    names = [name for language in LANGUAGES for name in (language.code, *language.names)]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["(F えー)今日は AI の話です。"], "ja"),
        (["(F え)<H>はい<SB>(F ま)<noise>"], "ja"),
        (["養蜂", "女王蜂", "巣箱", "国際会議", "同時通訳"] * 5, "ja"),
        (["大家好,我们今天讲蜜蜂"], "zh"),
        (["謝謝大家,這是蜜蜂"], "zh"),
        (["蜜蜂是一种社会性昆虫,生活在蜂巢中,以花蜜和花粉作食物,分布在世界各地"], "zh"),
        (["This is the story of a bee. " * 9], "en"),
        (["Das ist eine Biene. " * 9], "de"),
    ],
)
def test_the_language_is_detected(texts, expected):
    assert detect(texts) == expected


def test_the_window_can_use_languages_and_text_without_numeric_libraries(python):
    modules = "languages.dictionaries.installation text.tags text.folding text.term_finder text.wording text.delivery"
    modules += " text.cutting"
    script = "; ".join(f"import hubalign.{name}" for name in modules.split())
    script += "; hubalign.text.folding.Query('a').replaced('a', 'b')"
    ran = python("-c", script + "; import sys; print({'numpy', 'scipy', 'fugashi', 'simplemma'} & set(sys.modules))")
    assert ran.stdout.strip() == "set()"
