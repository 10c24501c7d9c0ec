import json

import pytest

from hubalign.formats import ReadOptions, read_bitext, read_pair, read_transcript
from tests.formats.samples import saved

GERMAN = (
    "Guten Morgen, meine Damen und Herren. Heute möchte ich über die Geschichte der Bienen in dieser Stadt sprechen. "
    "Zuerst erkläre ich Ihnen, warum wir vor zehn Jahren mit dieser Arbeit angefangen haben."
)
SHORT_GERMAN = "Guten Morgen, meine Damen und Herren. Heute spreche ich von den Bienen in der Stadt."


@pytest.mark.parametrize(
    ("fields", "text", "language"),
    [
        ({"language": "en"}, GERMAN, "de"),
        ({"language": "en"}, "皆さん、こんにちは。", "ja"),
        ({"language": "ja"}, "Hello, everyone.", "en"),
        ({"language": "de"}, SHORT_GERMAN, "de"),
        ({"language": "en"}, SHORT_GERMAN, "de"),
        ({"language": "zh"}, "大家好,今天谈天气", "zh"),
        ({"params": {"language": "auto"}, "result": {"language": "nl"}}, "Dank u wel.", "nl"),
    ],
)
def test_a_recognisers_language_holds_unless_the_text_is_clearly_in_another(tmp_path, fields, text, language):
    path = saved(tmp_path, "a.json", json.dumps({**fields, "segments": [{"start": 0, "end": 9, "text": text}]}))
    assert read_transcript(path, warn=lambda _: None).language == language


@pytest.mark.parametrize(("named", "count"), [(("ja", "en"), 2), (("en", "ja"), 0), (("fr", None), 0)])
def test_a_language_that_the_text_contradicts_is_obeyed_with_a_warning(tmp_path, named, count):
    paths, warnings = (saved(tmp_path, "a.txt", "Good morning."), saved(tmp_path, "b.txt", "おはようございます。")), []
    assert read_pair(*paths, ReadOptions(*named), warn=warnings.append).source.language == named[0]
    assert len(warnings) == count and all("swapped" in each.cause for each in warnings)


def test_a_column_headed_with_the_wrong_language_gives_a_warning(tmp_path):
    warnings = []
    read_bitext(saved(tmp_path, "a.tsv", f"English\tJapanese\n{GERMAN}\tおはようございます。\n"), warn=warnings.append)
    assert ["looks like 'de'" in each.cause for each in warnings] == [True]


def test_regional_forms_that_share_out_the_rows_are_one_side(tmp_path):
    rows = "ja-JP\ten-US\ten-GB\n色です。\tColor.\t\n灰色です。\t\tGrey.\n中心です。\tCenter.\t\n"
    talk = read_bitext(saved(tmp_path, "a.tsv", rows))
    assert (talk.source.language, talk.target.language) == ("ja", "en")
    assert [each.text for each in talk.target.sentences] == ["Color.", "Grey.", "Center."]
    assert [link.shape for link in talk.links] == [(1, 1)] * 3
