import subprocess

import pytest

from hubalign.model import Sentence
from tests.builders import bitext
from training.corpora import interpreted, labels, written
from training.corpora.snapshot import Snapshot


def snapshot_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    git = ["git", "-C", folder, "-c", "user.name=Example", "-c", "user.email=example@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return Snapshot(folder, "HEAD")


@pytest.mark.parametrize(("corpus", "talks", "links"), [("ciair", 36, 1294), ("naist", 12, 1255)])
def test_the_label_files_hold_every_sentence_once_in_order(corpus, talks, links):
    files = labels.files(corpus)
    assert (len(files), sum(len(labels.read(path)) for path in files)) == (talks, links)


@pytest.mark.parametrize("text", ["0 : 1\n1 : 0\n", "0 : 0\n"], ids=["crossing", "too few"])
def test_labels_that_do_not_fit_the_transcripts_are_refused(tmp_path, text):
    (tmp_path / "talk.txt").write_text(text)
    with pytest.raises(SystemExit, match=r"talk\.txt"):
        labels.join(tmp_path / "talk.txt", bitext(["一", "二"], ["one", "two"]))


def test_labels_are_joined_to_sentences_made_from_the_units(tmp_path, monkeypatch):
    files = {
        "ciair/S1-I2.txt": "0 : 0 1\n",
        "dat/JSRC/S1.txt": "0001 - 00:01:000-00:02:000 N:\n蜂が\n0002 - 00:02:500-01:03:250 N:\n飛ぶ<SB>\n",
        "dat/EINTER/S1.I2.txt": "0001 - 00:03:000-00:04:000 I:\nBees.\n0002 - 00:04:000-00:04:500 I:\n<noise>\n"
        "0003 - 00:05:000-00:06:000 I:\nThey fly\n",
        "naist/T-A.txt": "0 : 0\n1 :\n",
        "TED/T/en_extracted.tsv": "0\t1600\tMr. Li ran. Yes\r\n",
        "TED/T/SI.rank_A.tsv": "1\t2000\t3000\t走り\n2\t3000\t4000\tました。\n",
    }
    snapshot = snapshot_of(tmp_path, files)
    monkeypatch.setattr(labels, "FOLDER", tmp_path)
    lecture, ted = interpreted.ciair(snapshot)["S1-I2"], interpreted.naist(snapshot)["T-A"]
    assert lecture.source.sentences == [Sentence("蜂が 飛ぶ<SB>", 1, 63.25)]
    assert lecture.target.sentences == [Sentence("Bees.", 3, 4), Sentence("They fly", 5, 6)]
    assert ted.source.sentences == [Sentence("Mr. Li ran.", 0, 1.2), Sentence("Yes", 1.2, 1.6)]
    assert ted.target.sentences == [Sentence("走りました。", 2, 4)]
    assert [link.shape for link in ted.links] == [(1, 1), (1, 0)]


def test_crossing_pairs_are_merged_and_sentences_in_none_stand_alone():
    links = written.monotone([([0], [0]), ([1], [2]), ([2], [1]), ([3], []), ([4], [4])], 5, 6)
    assert [link.shape for link in links] == [(1, 1), (2, 2), (1, 0), (0, 1), (1, 1), (0, 1)]
