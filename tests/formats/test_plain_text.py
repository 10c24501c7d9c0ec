import pytest

from hubalign.formats import read_aligned
from hubalign.model import FileError
from tests.formats.samples import heard, saved, segments, texts, timed


@pytest.mark.parametrize(
    "lines",
    [
        ["We tested sizes 4, 8, 16, and more."],
        ["1, 2, 3, go!"],
        ["Take rooms 1, 2, 3, or the hall.", "Then rooms 4, 5, 6, or the yard."],
        ["It was 1.5, 2.5, 3.5, and so on."],
        ["Wir zählten 1; 2; 3; dann war Schluss."],
        ["In 1990 2000 people came."],
        ["It cost 1,200,300,000 yen."],
        ["1990 was dry.", "1991 was wet.", "1992 was both."],
        ["10:30 is when we start.", "Be there.", "We leave at 11:00", "Bring a coat."],
        ["In English, in Japanese", "It is the same.", "Nothing changes."],
        ["Madam Speaker, next time", "we vote, I hope."],
        ["First: we wait.", "Second: we go."],
    ],
)
def test_prose_with_numbers_commas_and_colons_is_read_whole(tmp_path, lines):
    assert segments(saved(tmp_path, "a.txt", "\n".join(lines))) == {"text": [(line, None, None) for line in lines]}


@pytest.mark.parametrize(
    "layout",
    [
        "[00:00:0{0}] {2}",
        "[00:0{0}.00]{2}",
        "(0:0{0}) {2}",
        "[00:00:0{0}]\t{2}",
        "0:0{0} {2}",
        "0:00:0{0}:{2}",
        "00:00:0{0} - {2}",
        "0:0{0}\n{2}",
        "00:0{0} - 00:0{1} {2}",
        "00:00:0{0},000 --> 00:00:0{1},000  {2}",
        "[00:0{0}.000\xa0-->\xa000:0{1}.000] {2}",
        "[{0}.00s -> {1}.00s] {2}",
        "[00:00:0{0}] Ann Lee: {2}",
        "Ann Lee  0:0{0}\n{2}\n",
        "Ann Lee (00:0{0}):\n{2}\n",
        "Ann Lee [00:00:0{0}]: {2}",
        "Ann Lee\n00:00:0{0}\n{2}",
        "0:0:{0}.0 --> 0:0:{1}.0\nAnn Lee\n{2}",
        "[Ann Lee] 00:00:0{0}\n{2}\n",
    ],
)
def test_times_at_the_start_of_lines_are_times(tmp_path, layout):
    said = [("Sit down.", 1, 4), ("We stop at 10:30 sharp.", 4, 7), ("Any questions?", 7, 9)]
    found, _ = heard(saved(tmp_path, "a.txt", "\n".join(layout.format(start, end, text) for text, start, end in said)))
    has_ends = "{1}" in layout
    assert timed(found) == [*said[:2], ("Any questions?", 7, 9 if has_ends else None)]
    assert found[0].end_estimated is not has_ends
    assert {sentence.speaker for sentence in found} == {"Ann Lee" if "Ann" in layout else None}


def test_times_far_apart_are_times_too_and_a_services_signature_is_left_out(tmp_path):
    text = (
        "".join(f"00:0{minute}:00\n" + "We go on.\n" * 30 for minute in range(2)) + "Transcribed by https://example.org"
    )
    found, warnings = heard(saved(tmp_path, "a.txt", text))
    assert texts(found) == ["We go on."] * 60 and found[30].start == 60 and "Transcribed by" in warnings


def test_a_recognisers_messages_are_left_out_of_its_log_with_a_warning(tmp_path):
    log = "whisper_model_load: n_vocab = 51865\n" * 30 + "Detected language: English\n"
    log += "[00:00:00.000 --> 00:00:02.000]   Hello. [SPEAKER_TURN]\n[00:00:02.000 --> 00:00:03.000]   [BLANK_AUDIO]\n"
    log += "[00:00:03.000 --> 00:00:04.000]   Hi.\n\nwhisper_print_timings: total time = 9 ms\n"
    found, warnings = heard(saved(tmp_path, "a.txt", log))
    assert timed(found) == [("Hello.", 0, 2), ("Hi.", 3, 4)] and "left out (32 in all)" in warnings


@pytest.mark.parametrize("layout", ["{}. ", "000{} ", "talk7_00{} ", "[{}] "])
def test_line_numbers_and_ids_are_not_speech(tmp_path, layout):
    said = ["Sit down.", "We begin.", "Any questions?"]
    found, warnings = heard(saved(tmp_path, "a.txt", "\n".join(layout.format(k) + t for k, t in enumerate(said, 1))))
    assert texts(found) == said and "ids" in warnings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12.5 Sit down.\n17.25 We begin.\n31 Any questions?", "times or codes"),
        ("rec1 1 A 0.0 2.5 <o,f0> sit down\nrec1 1 A 2.5 4.0 <o,f0> we begin", "times or codes"),
        ("@UTF8\n@Begin\n*MOT:\tsit down . \x150_900\x15\n@End", "CHAT"),
        ("[Script Info]\nTitle: x\n\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,Hi.", "SubStation"),
        ("{25}{50}Sit down.\n{51}{99}We begin.", "MicroDVD"),
        ("{\\rtf1\\ansi Sit down.}", "RTF"),
    ],
)
def test_other_machinery_is_refused_by_name(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        heard(saved(tmp_path, "a.txt", text))


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        (
            "Egy. ~~~ Kettő.\tOne, two.\t0.31\n<p>\t<p>\t0\n\tWell.\t-0.3\nHárom.\tThree.\t1.2e-05\n",
            [(2, 1), (0, 1), (1, 1)],
        ),
        ("Egy.\tOne.\t1.3\nKettő.\tTwo.\t0.158824\n", [(1, 1), (1, 1)]),
        ('"Egy. ~~~ Kettő."\t"One, two."\t"3,1E-01"\n', [(2, 1)]),  # as a spreadsheet saves it
    ],
)
def test_hunaligns_text_output_is_an_alignment_whose_scores_are_not_times(tmp_path, text, shapes):
    talk = read_aligned(saved(tmp_path, "a.txt", text))
    assert [link.shape for link in talk.links] == shapes
    assert timed(talk.source.sentences)[:2] == [("Egy.", None, None), ("Kettő.", None, None)]
