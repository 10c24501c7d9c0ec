import pickle
from pathlib import Path

import pytest

from hubalign.formats import ReadOptions, read_bitext
from hubalign.formats.pairing import file_pairing
from tests.formats.samples import saved, srt


def folder_of(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(exist_ok=True)
        saved(folder, f"{name}.txt", "こんにちは。" if name.endswith("ja") else "Hello.")
    return folder


def pairs_in(found, folder):
    return [
        "+".join(path.relative_to(folder).with_suffix("").as_posix() for path in each.paths) for each in found.sources
    ]


@pytest.mark.parametrize(
    ("names", "language", "pairs"),
    [
        ("t1_ja t1_en t2_ja t2_en t3_en", "ja", "t1_ja+t1_en t2_ja+t2_en"),
        (
            "bees.en bees.A.ja bees.B.ja ants.en ants.A.ja",
            None,
            "ants.en+ants.A.ja bees.en+bees.A.ja bees.en+bees.B.ja",
        ),
        ("src/7en src/8en interp/7ja interp/8ja", None, "src/7en+interp/7ja src/8en+interp/8ja"),
        ("a/en a/SI-ja b/en b/SI-ja", None, "a/en+a/SI-ja b/en+b/SI-ja"),
        ("sub_en sub_ja SI-A-ja ants_ja", None, "sub_en+SI-A-ja sub_en+sub_ja"),
        ("1_en 1_interp_ja 2_ja 2_interp_en", None, "1_en+1_interp_ja 2_ja+2_interp_en"),
    ],
)
def test_a_folder_is_paired_by_file_name(tmp_path, names, language, pairs):
    found = file_pairing.find([folder_of(tmp_path, names)], ReadOptions(language))
    assert pairs_in(found, tmp_path) == pairs.split()
    assert [path.stem for path in found.unpaired] == [name for name in names.split() if name not in pairs]


@pytest.mark.parametrize("names", ["talk-en talk-ja", "t1_ja t1_en t2_ja t2_en t3_en"])
def test_a_speaker_that_would_be_a_guess_is_asked_for(run, tmp_path, names):
    found = file_pairing.find([folder_of(tmp_path, names)], ReadOptions())
    (question,) = pickle.loads(pickle.dumps(found.failed))  # as it reaches the window
    assert isinstance(question, file_pairing.SpeakerUnclear) and question.languages == ["en", "ja"]
    status, _, messages = run("import", tmp_path / "p.hubalign", tmp_path)
    assert status == 1 and "--source-lang en or --source-lang ja" in messages
    assert not (tmp_path / "p.hubalign").exists()


def test_two_files_given_in_order_are_no_guess(tmp_path):
    paths = [folder_of(tmp_path, "talk-en talk-ja") / name for name in ("talk-en.txt", "talk-ja.txt")]
    assert pairs_in(file_pairing.find(paths, ReadOptions()), tmp_path) == ["talk-en+talk-ja"]


@pytest.mark.parametrize(("start", "pairs"), [(0, ["a-ja+a-en"]), (1, []), (2, ["a-en+a-ja"])])
def test_the_speaker_is_the_one_who_starts_first(tmp_path, start, pairs):
    saved(tmp_path, "a-en.srt", srt(("Hello.", 1, 3)))
    saved(tmp_path, "a-ja.srt", srt(("こんにちは。", start, 3)))
    assert pairs_in(file_pairing.find([tmp_path], ReadOptions()), tmp_path) == pairs


@pytest.mark.parametrize(
    ("source", "target", "interpreter"),
    [
        ("S007.NX51.JTRANS.UTF-8", "S007.K.IA01.ETRANS.UTF-8", "IA01"),
        ("en_extracted.tsv", "SI.rank_A.tsv", "rank_A"),
        ("en_extracted.tsv", "ja_extracted.tsv", ""),
        ("bees_en-US.srt", "bees_interpreter_Sato_ja-JP.srt", "Sato"),
        ("talk1_en.txt", "talk1_interp2_ja.txt", "interp2"),
        ("src7.txt", "interp7.txt", ""),
        ("speaker.tsv", "interpreter.tsv", ""),
        ("bees_speaker.txt", "bees_interpreter_final.txt", ""),
        ("bees.en.txt", "ants.ja.txt", ""),
    ],
)
def test_an_interpreter_is_taken_from_a_file_name_only_where_that_is_plain(source, target, interpreter):
    assert file_pairing.of_pair(Path(source), Path(target)).interpreter == interpreter


def test_what_tells_several_renditions_apart_is_their_interpreter(tmp_path):
    found = file_pairing.find([folder_of(tmp_path, "bees.en bees.A.ja bees.B.ja")], ReadOptions())
    assert [each.read(ReadOptions()).metadata.talk for each in found.sources] == [{"interpreter": x} for x in "AB"]


def test_a_corpus_is_read_as_it_lies_with_its_translations_and_without_its_other_files(run, tmp_path):
    files = {
        "JSRC/S007.NX51.JTRANS.UTF-8": "0001 - 00:01:000-00:02:000 N:\nこんにちは.\n",
        "EINTER/S007.K.IA01.ETRANS.UTF-8": "0001 - 00:02:000-00:03:000 I:\nHello<SB>\n",
        "ETRANS/S007.T2463.ETRANS.UTF-8.sent": "Good day.\n",
        "misc/settings.json": '{"beam": 5}',
        "misc/model.pkl": "binary",
        "README": "About the corpus.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        saved(tmp_path, name, text)
    status, listed, messages = run("import", tmp_path / "p.hubalign", tmp_path, "--dry-run")
    assert status == 0 and [line.split("\t")[0] for line in listed.splitlines()] == ["S007.K.IA01", "S007.T2463"]
    assert all(name in messages for name in ("not transcripts", "settings.json", "model.pkl", "README"))


def test_of_one_transcript_in_several_formats_the_best_timed_is_taken(tmp_path):
    folder_of(tmp_path, "speaker_en interpreter_ja")
    saved(tmp_path, "speaker_en.srt", srt(("Hello.", 1, 3)))
    found = file_pairing.find([tmp_path], ReadOptions())
    assert [each.paths[0].name for each in found.sources] == ["speaker_en.srt"] and "speaker_en.txt" in found.notes[0]


def test_an_interpreter_from_a_file_name_reaches_the_project(run, tmp_path):
    folder = folder_of(tmp_path / "in", "bees_en bees_interpreter_Sato_ja")
    assert run("import", tmp_path / "p.hubalign", folder, "--method", "naive")[0] == 0
    assert run("export", tmp_path / "p.hubalign", "-o", tmp_path / "out.json")[0] == 0
    assert read_bitext(tmp_path / "out.json").metadata.fields["interpreter"] == "Sato"


@pytest.mark.parametrize(
    ("interpretation", "other", "mode"),
    [
        ("bees.interpreter.ja.tsv", "bees.ja.txt", "translated"),
        ("bees.interpreter.ja.tsv", "bees.ja.srt", "translated"),
        ("bees.interpreter.ja.srt", "bees.translation.ja.srt", "translated"),
        ("bees.A.ja.srt", "bees.ja.json", "translated"),
        ("bees.interpreter.ja.srt", "bees.Sato.ja.srt", None),
        ("bees.interpreter.ja.tsv", "bees.booth.ja.txt", None),
        ("bees.A.ja.srt", "bees.translation.ja.srt", None),
    ],
)
def test_a_rendition_is_marked_as_translated_only_where_that_is_plain(tmp_path, interpretation, other, mode):
    for name, text in (("bees.en.srt", "Hello."), (interpretation, "こんにちは。"), (other, "皆さん、ようこそ。")):
        contents = {
            "srt": srt((text, 1, 3)),
            "tsv": f"start\tend\ttext\n1.0\t3.0\t{text}\n",
            "txt": text,
            "json": f'{{"paragraphs": [{{"cues": [{{"time": 1000, "text": "{text}"}}]}}]}}',
        }
        saved(tmp_path, name, contents[name.rpartition(".")[2]])
    choice = ReadOptions(source_language="en")
    talks = file_pairing.find([tmp_path], choice).sources
    modes = {each.paths[1].name: each.read(choice).metadata.talk.get("mode") for each in talks}
    assert modes == {interpretation: None, other: mode}
