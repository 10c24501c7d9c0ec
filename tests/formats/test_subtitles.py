import pytest

from hubalign.formats import ReadOptions, read_bitext, read_document, write_bitext
from hubalign.model import Sentence, chain
from tests.builders import bitext, numbered
from tests.formats.samples import heard, in_turn, saved, segments, srt, texts, timed


def vtt(*cues):
    return "WEBVTT\n\n" + srt(*cues).replace(",000", ".000")


def said(tmp_path, text, name="a.srt"):
    return heard(saved(tmp_path, name, text))[0]


def test_transcription_tags_and_numbers_stay_while_styling_and_entities_go(tmp_path):
    cues = in_turn("", "2020", "{\\an8}<laugh> {F um}", "<font color=red>Q&amp;A<br>AT&T &lt;i&gt;</font>")
    assert segments(saved(tmp_path, "a.srt", srt(*cues).replace("\n\n", "\n")))["text"] == [
        ("2020", 2, 4),
        ("<laugh> {F um}", 4, 6),
        ("Q&A\nAT&T <i>", 6, 8),
    ]


@pytest.mark.parametrize(
    "cues",
    [
        ["It was", "It was\nlate and dark.", "late and dark.\nWe<00:03.500><c> left.</c>"],
        ["It was\nlate", "It was\nlate\nand dark.", "late\nand dark.\nWe left."],
        ["It", "It was late", "It was late and dark.", "We", "We left."],
    ],
)
def test_rolling_and_growing_captions_say_each_word_once(tmp_path, cues):
    assert texts(said(tmp_path, vtt(*in_turn(*cues)), "a.vtt")) == ["It was late and dark.", "We left."]


@pytest.mark.parametrize("mark", ["<u>{}</u>", '<font color="#00ff00">{}</font>'])
def test_a_cue_repeated_for_each_highlighted_word_is_one_cue_but_a_repeated_sentence_is_two(tmp_path, mark):
    once = [mark.format("Thank") + " you.", "Thank you.", "Thank " + mark.format("you.")]
    cues = in_turn(*(f"[SPEAKER_00]: {text}" for text in [*once, *once, mark.format("No."), mark.format("No.")]))
    assert timed(said(tmp_path, srt(*cues))) == [
        ("Thank you.", 0, 6),
        ("Thank you.", 6, 12),
        ("No.", 12, 14),
        ("No.", 14, 16),
    ]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("[SPEAKER_00]: ", "[SPEAKER_01]: ", ["SPEAKER_00", "SPEAKER_01"]),
        ("(speaker 0) ", "(speaker 1) ", ["speaker 0", "speaker 1"]),
        ("Doe, Jane (she/her): ", "j.roe: ", ["Doe, Jane (she/her)", "j.roe"]),
        ("佐藤：", "鈴木：", ["佐藤", "鈴木"]),
        ("<v.loud Ann &amp; Bo>", "<v Cy>", ["Ann & Bo", "Cy"]),
    ],
)
def test_a_name_before_a_cue_is_its_speaker(tmp_path, first, second, names):
    found = said(tmp_path, vtt(*in_turn(f"{first}One thing:", f"{first}wait.", f"{second}Why?")), "a.vtt")
    assert [(each.speaker, each.text) for each in found] == [(names[0], "One thing: wait."), (names[1], "Why?")]


def test_a_cue_that_lost_its_timing_line_keeps_its_text_and_not_its_number(tmp_path):
    text = srt(*in_turn("One.", "Two.", "Six.")).replace("00:00:02,000 --> 00:00:04,000\n", "")
    found, warnings = heard(saved(tmp_path, "a.srt", text))
    assert texts(found) == ["One.", "Two.", "Six."] and "line 5: the cue has no times" in warnings


def test_a_colon_in_speech_makes_no_speaker(tmp_path):
    lines = ["Remember: bees sting.", "They do.", "Rule one: stay calm.", "At 10:30 we stop."]
    assert texts(said(tmp_path, srt(*in_turn(*lines)))) == lines


@pytest.mark.parametrize(
    ("cue", "speakers"),
    [
        ("<v Ann>Ready?</v> <v Bo>Always</v>", ["Ann", "Bo"]),
        ("Speaker 1: Ready?\nSpeaker 2: Always", ["Speaker 1", "Speaker 2"]),
        ("- Ready?\n- Always", [None, None]),
    ],
)
def test_several_voices_in_a_cue_share_its_time(tmp_path, cue, speakers):
    first, second = said(tmp_path, vtt((cue, 0, 4)), "a.vtt")
    assert timed([first, second]) == [("Ready?", 0, 2), ("Always", 2, 4)]
    assert [first.speaker, second.speaker] == speakers
    assert (first.start_estimated, first.end_estimated, second.start_estimated) == (False, True, True)


def test_two_scripts_in_each_cue_are_two_sides_however_the_lines_fall(tmp_path):
    cues = in_turn(
        "蜂はUSBを\n使いません。\nBees use no USB.", "はい。", "OK。\nFine.", "蜜です。\nThis is\nhoney.", "Thanks."
    )
    path = saved(tmp_path, "a.srt", srt(*cues))
    talk = read_bitext(path)
    assert texts(talk.source.sentences) == ["蜂はUSBを使いません。", "はい。", "OK。", "蜜です。"] and talk.offset == 0
    assert texts(talk.target.sentences) == ["Bees use no USB.", "Fine.", "This is honey.", "Thanks."]
    assert read_bitext(path, ReadOptions(source_language="en")).source.sentences == talk.target.sentences


def test_two_languages_in_cues_of_their_own_at_the_same_times_are_two_sides(tmp_path):
    cues = ("蜂です。", 0, 2), ("{\\an8}Bees.", 0, 2), ("蜜です。", 3, 5), ("{\\an8}Honey.", 3, 5)
    assert timed(read_bitext(saved(tmp_path, "a.srt", srt(*cues))).target.sentences) == [
        ("Bees.", 0, 2),
        ("Honey.", 3, 5),
    ]


GERMAN = [
    "Guten Morgen, meine Damen und Herren, und herzlich willkommen in unserem Haus.",
    "Heute möchte ich über die Geschichte der Bienen in dieser Stadt sprechen.",
    "Zuerst erkläre ich Ihnen, warum wir mit dieser Arbeit angefangen haben.",
]
ENGLISH = [
    "Good morning, ladies and gentlemen, and a warm welcome to all of you here.",
    "Today I would like to talk to you about the history of the bees in this town.",
    "First I will explain to you why it is that we started with this work.",
]


def test_two_languages_in_one_script_are_two_sides_but_one_language_on_two_lines_is_not(tmp_path):
    talk = read_bitext(saved(tmp_path, "a.srt", srt(*in_turn(*map("\n".join, zip(GERMAN, ENGLISH, strict=True))))))
    assert (texts(talk.source.sentences), texts(talk.target.sentences)) == (GERMAN, ENGLISH)
    wrapped = [text.replace(" in ", "\nin ").replace(" mit ", "\nmit ") for text in GERMAN]
    assert texts(said(tmp_path, srt(*in_turn(*wrapped)))) == GERMAN


@pytest.mark.parametrize("name", ["a.vtt", "a.txt"])
def test_a_meeting_in_two_languages_is_a_talk_even_if_somebody_says_one_word(tmp_path, name):
    lines = [line for pair in zip(GERMAN, ENGLISH, strict=True) for line in (f"Anna: {pair[0]}", f"Bob: {pair[1]}")]
    lines.insert(1, "Cleo: Ja.")
    talk = read_bitext(saved(tmp_path, name, vtt(*in_turn(*lines)) if name == "a.vtt" else "\n".join(lines)))
    assert (talk.source.language, talk.target.language) == ("de", "en")
    assert sorted(texts([*talk.source.sentences, *talk.target.sentences])) == sorted([*GERMAN, *ENGLISH, "Ja."])


def test_a_label_under_each_cue_is_no_second_language(tmp_path):
    cues = in_turn(*(f"第{number}の話です。\nexample.org" for number in range(9)))
    assert list(segments(saved(tmp_path, "a.srt", srt(*cues)))) == ["text"]


def test_a_meeting_in_one_language_is_one_side(tmp_path):
    lines = [f"Anna: {GERMAN[0]}", "Bob: Okay, super.", f"Anna: {GERMAN[1]}", "Bob: Danke."]
    assert len(said(tmp_path, srt(*in_turn(*lines)))) == 4


@pytest.mark.parametrize(("name", "start", "mark"), [("a.srt", "", ","), ("a.vtt", "WEBVTT\n\n", ".")])
def test_an_export_has_a_cue_for_each_row_at_the_speakers_times(tmp_path, name, start, mark):
    write_bitext(numbered([(2, 1), (1, 0), (0, 1)]), tmp_path / name)
    cues = (
        "1\n00:00:00,000 --> 00:00:07,000\n第0文です。第1文です。\nThis is sentence 0.\n\n"
        "2\n00:00:08,000 --> 00:00:11,000\n第2文です。\n\n"
        "3\n00:00:08,000 --> 00:00:11,000\nThis is sentence 1.\n\n"
    )
    assert (tmp_path / name).read_text("utf-8") == start + cues.replace(",", mark)


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
@pytest.mark.parametrize(
    "text", ["A <i>tag</i> &amp; <H> R&D", "From 0:01 --> 0:02", "Two\n\nlines", "Set {\\an8} {b}"]
)
def test_exported_text_stays_text(tmp_path, name, text):
    write_bitext(bitext([Sentence("こんにちは。", 1, 2)], [Sentence(text, 2, 3)], chain([(1, 1)])), tmp_path / name)
    assert [tier.texts for tier in read_document(tmp_path / name).tiers] == [["こんにちは。"], [" ".join(text.split())]]
