"""Speech that looks like a file's machinery stays, and machinery among the words goes."""

import json

import pytest

from hubalign.text import tags
from tests.formats.samples import heard, in_turn, saved, segments, srt, texts, timed


@pytest.mark.parametrize(
    "lines",
    [
        ["10, 20, 30, that is how it grew.", "40, 50, 60, and it did not stop.", "70, 80, 90, and then it fell."],
        ["10, 20, 30, that is how it grew.", "40, 50, 60, and it did not stop."],
        ["10, 20, maybe more.", "40, 50, who knows?", "70, 80, at most."],
        ["10, 20, 30, Tendenz steigend.", "40, 50, 60, Ende offen.", "70, 80, 90, Schluss."],
        ["1.5, 2.5, 4.0, and so on.", "5.5, 6.5, 9.0, and so forth."],
        ["10:30 is when we start the meeting.", "Please be on time.", "12:00 is lunch."],
        ["9:00 AM is too early.", "9:15 suits me.", "1:07 is my train."],
        ["10:30-11:00 is the break.", "12:00 to 13:00 is lunch."],
        ["10:30 に始めます。", "12:00 から昼食です。"],
        ["We read John (3:16) first.", "Lunch (12:00) comes later."],
    ],
)
def test_numbers_and_times_that_sentences_are_about_stay(tmp_path, lines):
    found, warnings = heard(saved(tmp_path, "a.txt", "\n".join(lines)))
    assert timed(found) == [(line, None, None) for line in lines] and not warnings


@pytest.mark.parametrize(
    "text",
    [
        "12:01 so we went home.\n12:04 and it rained.\n12:07 that was all.",
        "721, 724, So we went home.\n724, 727, And it rained.\n727, 729, That was all.",
        "721.0, 724.0, so we went home.\n724.0, 727.0, and it rained.\n727.0, 729.0, that was all.",
    ],
)
def test_times_that_keep_pace_with_the_words_are_stamps(tmp_path, text):
    assert [start for _, start, _ in segments(saved(tmp_path, "a.txt", text))["text"]] == [721, 724, 727]


def test_a_time_of_day_among_stamps_is_speech(tmp_path):
    found, _ = heard(saved(tmp_path, "a.txt", "0:01 Hello.\n10:30 is when we start.\n0:07 Goodbye."))
    assert texts(found) == ["Hello.", "10:30 is when we start.", "Goodbye."]


def test_a_timetable_read_as_stamps_is_warned_of(tmp_path):
    assert "minutes and seconds" in heard(saved(tmp_path, "a.txt", "10:30 Opening\n12:00 Lunch"))[1]


def test_an_unused_column_of_a_table_without_a_header_is_named(tmp_path):
    found, warnings = heard(saved(tmp_path, "a.tsv", "1.5\t2.5\t77\tHello.\n3.5\t4.5\t12\tGoodbye."))
    assert timed(found) == [("Hello.", 1.5, 2.5), ("Goodbye.", 3.5, 4.5)] and "column 3 ('77')" in warnings


@pytest.mark.parametrize("letter", "bicsuv")
def test_comparisons_are_neither_styling_nor_tags(tmp_path, letter):
    text = f"If a<{letter} and c>d we win."
    found, _ = heard(saved(tmp_path, "a.srt", srt((f'<b style="x"><c.red>{text}</c></b >', 0, 2))))
    assert texts(found) == [text] and tags.plain(text) == text


@pytest.mark.parametrize(
    "name", ["Dr. María de la Cruz (she/her)", "Jan van der Berg (Institute for the Study of Bees, Leiden, he/him)"]
)
@pytest.mark.parametrize("turns", [1, 2])
def test_long_names_with_particles_and_brackets_are_speakers(tmp_path, name, turns):
    cues = in_turn(*[f"{name}: Good morning.", "Bob Ray: Can you hear me?"] * turns)
    found, _ = heard(saved(tmp_path, "a.srt", srt(*cues)))
    assert [(each.speaker, each.text) for each in found] == [
        (name, "Good morning."),
        ("Bob Ray", "Can you hear me?"),
    ] * turns


@pytest.mark.parametrize("stamp", ["#00:00:0{}-5#", "[00:00:0{}.5]", "(00:00:0{}.5)", "00:00:0{}.5"])
@pytest.mark.parametrize("said", [["Welcome to the show.", "Glad to be here.", "Let us go."], ["Yes.", "No.", "Why?"]])
def test_a_stamp_at_the_end_of_a_line_is_its_end(tmp_path, stamp, said):
    lines = [f"{text} {stamp.format(second)}" for text, second in zip(said, (4, 7, 9), strict=True)]
    found, _ = heard(saved(tmp_path, "a.txt", "\n\n".join(lines)))
    assert timed(found)[1:] == [(said[1], 4.5, 7.5), (said[2], 7.5, 9.5)]
    assert (found[0].text, found[0].end) == (said[0], 4.5)
    assert all(each.start_estimated and not each.end_estimated for each in found)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "[00:01:00] We begin. [00:01:02] It goes [00:01:03] on.\n[00:01:05] Done."),
        ("a.txt", "Speaker 1: [00:01:00] We begin. [00:01:02] It goes [00:01:03] on. [00:01:05] Done."),
        ("a.srt", srt(("We begin. [00:01:02] It goes on.", 60, 65), ("Done.", 65, 66))),
        ("a.tsv", "60\t65\tWe begin. [00:01:02] It goes on.\n65\t66\tDone."),
    ],
)
def test_a_stamp_inside_a_line_times_the_words_around_it(tmp_path, name, text):
    found, _ = heard(saved(tmp_path, name, text))
    assert timed(found)[:2] == [("We begin.", 60, 62), ("It goes on.", 62, 65)] and texts(found)[2:] == ["Done."]


def test_a_stamp_that_is_out_of_order_is_left_out_with_a_warning(tmp_path):
    found, warnings = heard(saved(tmp_path, "a.srt", srt(("We [00:09:00] begin.", 1, 2))))
    assert timed(found) == [("We begin.", 1, 2)] and "[00:09:00]" in warnings


@pytest.mark.parametrize("ending", ["txt", "srt", "tsv", "json"])
def test_whispers_tokens_are_not_speech_in_any_format(tmp_path, ending):
    cues = in_turn("[_BEG_] Hello there.[_TT_150]", "[BLANK_AUDIO]", "<|4.00|> Goodbye. [_EOT_]")
    written = {
        "txt": "\n".join(text for text, _, _ in cues),
        "srt": srt(*cues),
        "tsv": "start\tend\ttext\n" + "".join(f"{start}\t{end}\t{text}\n" for text, start, end in cues),
        "json": json.dumps([{"text": text, "start": start, "end": end} for text, start, end in cues]),
    }
    assert texts(heard(saved(tmp_path, f"a.{ending}", written[ending]))[0]) == ["Hello there.", "Goodbye."]


def test_a_sentence_reaches_to_both_sides_of_a_lone_stamp(tmp_path):
    (found,), _ = heard(saved(tmp_path, "a.txt", "And then [00:01:02] it goes on."))
    assert found.start < 62 < found.end and found.start_estimated and found.end_estimated


def test_short_turns_that_end_in_stamps_are_speech_beside_their_speakers(tmp_path):
    text = "".join(f"{name}:\tYes. #00:00:0{second}-0#\n" for second, name in enumerate("IBIB", 1))
    found, _ = heard(saved(tmp_path, "a.txt", text))
    assert [(each.text, each.end) for each in found] == [("Yes.", end) for end in (1, 2, 3, 4)]
