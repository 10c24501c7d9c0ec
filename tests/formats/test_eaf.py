import shutil
from dataclasses import replace

import pytest
from lxml import etree

from hubalign.formats import media_links, read_bitext, read_document, read_pair, read_transcript, write_bitext
from hubalign.model import Recording, Sentence, Span, SpanKind, chain
from tests.builders import bitext, numbered
from tests.formats.reading import bitext_and_notes
from tests.formats.samples import eaf, saved

JA, EN = [("こんにちは。", 0, 2), ("始めます。", 10, 12)], [("Hello.", 1, 3), ("Let us begin.", 11, 13)]


def linking(folder, names, *urls):
    text = eaf(**dict(zip(names, (JA, EN), strict=True)))
    media = "".join(f'<MEDIA_DESCRIPTOR MEDIA_URL="file:///gone/{url}" MIME_TYPE="unknown"/>' for url in urls)
    start, stop = text.index("<MEDIA_DESCRIPTOR"), text.index("</HEADER>")
    return saved(folder, "a.eaf", text[:start] + media + text[stop:])


def recordings(talk):
    return talk.source.recording, talk.target.recording


def with_recordings(source, target):
    talk = numbered([(1, 1), (1, 1)])
    return replace(talk, source=replace(talk.source, recording=source), target=replace(talk.target, recording=target))


def changed_in_elan(talk, path, change):
    write_bitext(talk, path)
    change((tree := etree.parse(path)).getroot())
    tree.write(path, encoding="UTF-8")
    return bitext_and_notes(path)


@pytest.mark.parametrize(
    ("names", "source", "target"),
    [
        (("ja", "en"), "conference_ja.wav", "conference_en.wav"),
        (("A", "B"), "talk-Japanese.wav", "talk-English.wav"),
        (("Speaker", "Interpreter"), "ja-en_floor.wav", "ja-en_booth.mp3"),
        (("Sato", "Kim"), "day1_sato.wav", "day1_kim.wav"),
        (("話者", "通訳"), "会議.wav", "会議通訳.wav"),
        (("ja", "en"), "conference.mp4", "conference_en.wav"),
    ],
)
def test_two_recordings_go_to_the_sides_that_their_names_tell(tmp_path, names, source, target):
    for order in ((source, target), (target, source)):
        read, notes = bitext_and_notes(linking(tmp_path, names, *order))
        assert ([each.path for each in recordings(read)], notes) == ([f"/gone/{source}", f"/gone/{target}"], [])


@pytest.mark.parametrize(
    "files", [("track1.wav", "track2.wav"), ("opening.wav", "jazz.wav"), ("ja_en.wav", "room.wav")]
)
def test_recordings_whose_names_tell_nothing_are_left_to_the_user(tmp_path, files):
    read, notes = bitext_and_notes(linking(tmp_path, ("ja", "en"), *files))
    assert recordings(read) == (None, None) and ", ".join(files) in notes[0]


def test_a_video_and_its_sound_are_one_recording(tmp_path):
    read, notes = bitext_and_notes(linking(tmp_path, ("ja", "en"), "talk.mp4", "talk.wav"))
    assert (recordings(read), notes) == ((Recording("/gone/talk.wav"),) * 2, [])


@pytest.mark.parametrize(
    ("path", "url"),
    [(r"C:\My talks\講演.wav", "file:///C:/My talks/講演.wav"), (r"\\lab\talks\a.wav", "file://lab/talks/a.wav")],
)
def test_windows_paths_are_spelt_as_elan_spells_them(tmp_path, path, url):
    assert media_links.absolute_url(path) == url
    assert media_links.linked_path(url, tmp_path / "a.eaf") == path.replace("\\", "/")


def test_media_are_linked_so_that_elan_finds_them_and_follow_a_moved_folder(tmp_path):
    (folder := tmp_path / "old" / "sound").mkdir(parents=True)
    sound = saved(folder, "講演 50%20.WAV", b"")
    talk = with_recordings(Recording(str(sound), 0, 1.5, 0), Recording(str(sound), 1, 0.2505, 1))
    write_bitext(talk, path := tmp_path / "old" / "a.eaf")
    (descriptor,) = etree.parse(path).iter("MEDIA_DESCRIPTOR")
    assert descriptor.get("MEDIA_URL") == "file:///" + sound.as_posix().lstrip("/")
    assert (descriptor.get("RELATIVE_MEDIA_URL"), descriptor.get("MIME_TYPE")) == (
        f"./sound/{sound.name}",
        "audio/x-wav",
    )
    assert read_bitext(path) == talk
    shutil.move(tmp_path / "old", tmp_path / "new")
    moved = str(tmp_path / "new" / "sound" / sound.name)
    assert recordings(read_bitext(tmp_path / "new" / "a.eaf")) == tuple(
        each._replace(path=moved) for each in recordings(talk)
    )


def test_media_that_are_relinked_shifted_or_removed_in_elan_count(tmp_path):
    talk = with_recordings(Recording("/gone/one.wav", None, 1), Recording("/gone/two.wav", 1))

    def relink(root):
        first, second = root.iter("MEDIA_DESCRIPTOR")
        first.set("TIME_ORIGIN", "3500")
        second.set("MEDIA_URL", "file:///new/clean.wav")
        del second.attrib["RELATIVE_MEDIA_URL"]

    read, _ = changed_in_elan(talk, tmp_path / "a.eaf", relink)
    assert recordings(read) == (Recording("/gone/one.wav", None, 3.5), Recording("/new/clean.wav", 1))
    read, _ = changed_in_elan(talk, tmp_path / "a.eaf", lambda root: root[0].remove(root[0][0]))
    assert recordings(read) == (None, talk.target.recording)


def test_a_recording_that_is_first_linked_in_elan_serves_both_sides(tmp_path):
    def link(root):
        etree.SubElement(root[0], "MEDIA_DESCRIPTOR", MEDIA_URL="file:///new/a.wav", TIME_ORIGIN="500")

    read, _ = changed_in_elan(numbered([(1, 1)]), tmp_path / "a.eaf", link)
    assert recordings(read) == (Recording("/new/a.wav", None, 0.5),) * 2


@pytest.mark.parametrize("timed", [True, False])
def test_the_original_units_have_tiers_of_their_own_and_come_back(tmp_path, timed):
    import pympi

    source = "u7\t0.0\t2.5\tはい。では\nu8\t2.0\t4.0\t始めます。\n" if timed else "はい。では始めます。\n"
    target = "i1\t1.0\t2.0\tYes.\ni2\t3.0\t5.0\tWe begin.\n" if timed else "Yes. We begin.\n"
    talk = read_pair(saved(tmp_path, "s.txt", source), saved(tmp_path, "t.txt", target)).with_links(chain([(1, 1)] * 2))
    write_bitext(talk, tmp_path / "a.eaf")
    units = pympi.Eaf(str(tmp_path / "a.eaf")).get_annotation_data_for_tier("source units")
    assert units == (
        [(0, 2000, "はい。では"), (2000, 4000, "始めます。")] if timed else [(0, 6000, "はい。では始めます。")]
    )
    assert bitext_and_notes(tmp_path / "a.eaf") == (talk, [])


def test_an_estimated_time_is_marked_until_it_is_moved_in_elan(tmp_path):
    source = [Sentence("一。", 1, 2, start_estimated=True, end_estimated=True)]
    talk = bitext(source, [Sentence("One.", 3, 4)], chain([(1, 1)]))

    def move_start(root):
        assert root.xpath("TIER[contains(@TIER_ID, 'estimated')]//ANNOTATION_VALUE/text()") == ["start 1.0, end 2.0"]
        root.find("TIME_ORDER")[0].set("TIME_VALUE", "1200")

    read, _ = changed_in_elan(talk, tmp_path / "a.eaf", move_start)
    assert read.source.sentences == [Sentence("一。", 1.2, 2, end_estimated=True)]


def test_a_label_stays_on_its_word_when_the_text_is_edited_in_elan(tmp_path):
    target = [Sentence("Ten bees.", 3, 4, spans=(Span(4, 8, SpanKind.LABEL, "error"),))]

    def edit(root):
        root.find("TIER[@TIER_ID='target']//ANNOTATION_VALUE").text = "Eleven bees."
        added = etree.SubElement(etree.SubElement(root, "TIER", TIER_ID="gestures"), "REF_ANNOTATION")
        etree.SubElement(added, "ANNOTATION_VALUE").text = "nods"

    read, notes = changed_in_elan(bitext([Sentence("一。", 1, 2)], target, chain([(1, 1)])), tmp_path / "a.eaf", edit)
    assert read.target.sentences[0].spans == (Span(7, 11, SpanKind.LABEL, "error"),)
    assert "left out: gestures" in notes[0]


@pytest.mark.parametrize(
    ("value", "end", "told"), [("500", 11, "ends before it starts"), ("NaN", 11, "NaN"), ("", 11, "empty")]
)
def test_one_wrong_time_is_repaired_and_named(tmp_path, value, end, told):
    notes = []
    path = saved(tmp_path, "a.eaf", eaf(en=EN).replace('"3000"', f'"{value}"'))
    first, second = read_document(path, warn=notes.append).tiers[0].units
    assert first.start <= first.end <= end and (second.start, second.end) == (11, 13) and told in str(notes[0])


def test_a_slot_without_a_time_gives_an_estimated_one(tmp_path):
    path = saved(tmp_path, "a.eaf", eaf(en=EN).replace('TIME_VALUE="3000"', ""))
    assert [(each.start_estimated, each.end, each.end_estimated) for each in read_transcript(path).sentences] == [
        (False, 6, True),
        (False, 13, False),
    ]
