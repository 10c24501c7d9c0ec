import gzip
import lzma

import pytest

from hubalign.formats.glossaries import word_lists
from hubalign.model import FileError
from tests.lexicon import invented

LANGUAGES = "--source-lang", "xx", "--target-lang", "yy"


def write(path, lines):
    path.write_text("".join((line if isinstance(line, str) else "\t".join(line)) + "\n" for line in lines), "utf-8")
    return path


def ranked(output):
    header, *lines = (line.split("\t") for line in output.splitlines())
    assert header == ["source", "rank", "target", "score"]
    found = {}
    for word, rank, target, score in lines:
        found.setdefault(word, []).append((target, float(score)))
        assert int(rank) == len(found[word]) == len(dict(found[word]))
    assert all(each == sorted(each, key=lambda one: -one[1]) for each in found.values())
    return found


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Gives the pairs that are asked for."""
    monkeypatch.chdir(tmp_path)
    texts, pairs = invented.texts()
    lists = {"a.txt": texts[0], "b.txt": texts[1], "seed.tsv": pairs[:50], "dev.tsv": pairs[50:60], "all.tsv": pairs}
    for name, lines in (lists | {"words.txt": [word for word, _ in pairs[60:]]}).items():
        write(tmp_path / name, lines)
    return pairs[60:]


def suggest(run, *more, texts=("a.txt", "b.txt")):
    return run("lexicon", "suggest", *texts, "--seed", "seed.tsv", "--words", "words.txt", *LANGUAGES, *more)


@pytest.mark.parametrize(("method", "least"), [("best", 18), ("centering", 18), ("cos", 18), ("lp", 14)])
def test_each_method_finds_translations_in_comparable_text(run, files, method, least):
    found = ranked(suggest(run, "--method", method, "--dev", "dev.tsv", "--top", 30)[1])
    assert list(found) == [word for word, _ in files] and {len(each) for each in found.values()} == {30}
    assert sum(target in dict(found[word][:3]) for word, target in files) >= least


def test_aligned_sentences_need_no_seed_that_occurs(run, files, tmp_path):
    rows = list(zip(*invented.texts(count=150, aligned=True)[0], strict=True))
    write(tmp_path / "rows.tsv", [*rows[:70], "", *rows[70:]])
    write(tmp_path / "seed.tsv", [("absent", "missing")])
    found = ranked(suggest(run, "--aligned", "rows.tsv", "--top", 40, texts=())[1])
    assert {len(each) for each in found.values()} == {40}
    assert sum(found[word][0][0] == target for word, target in files) >= 18


def test_comparable_text_answers_for_the_words_that_a_few_rows_lack(run, files, tmp_path):
    write(tmp_path / "rows.tsv", zip(*invented.texts(count=4, aligned=True)[0], strict=True))
    found = ranked(suggest(run, "--aligned", "rows.tsv")[1])
    assert sum(target in dict(found[word][:3]) for word, target in files) >= 16


def test_compressed_text_gives_the_same_candidates(run, files, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress((tmp_path / "a.txt").read_bytes()))
    (tmp_path / "b.xz").write_bytes(lzma.compress((tmp_path / "b.txt").read_bytes()))
    assert suggest(run, texts=("a.gz", "b.xz"))[:2] == suggest(run)[:2]


def test_words_are_spelt_as_given_and_one_that_never_occurs_is_named(run, files, tmp_path):
    write(tmp_path / "words.txt", [files[0][0].upper(), "nowhere"])
    status, output, errors = suggest(run)
    assert status == 0 and list(ranked(output)) == [files[0][0].upper()] and "nowhere" in errors


def test_seeds_replace_the_dictionary(run, tmp_path):
    rows = write(tmp_path / "rows.tsv", [("A dog and a mountain.", "犬と山。")])
    asked = "lexicon", "suggest", "--aligned", rows, "--words", write(tmp_path / "words.txt", ["dog", "mountain"])
    seed = write(tmp_path / "seed.tsv", [("dog", "山")])
    assert [each[0][0] for each in ranked(run(*asked)[1]).values()] == ["犬", "山"]
    assert [each[0][0] for each in ranked(run(*asked, "--seed", seed)[1]).values()] == ["山", "犬"]


@pytest.mark.parametrize("method", ["best", "lp"])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("seed.tsv", "absent\tmissing", "No seed pair occurs"),
        ("seed.tsv", "one\ttwo\nthree", "seed.tsv, line 2"),
        ("words.txt", "nowhere", "None of the words occurs"),
        ("b.txt", "1 2 3", "has no nouns"),
        ("b.txt", "\n", "b.txt: the file is empty"),
    ],
)
def test_what_is_missing_is_named_and_nothing_is_written(run, files, tmp_path, method, name, content, message):
    write(tmp_path / name, [content])
    status, _, errors = suggest(run, "-o", "out.tsv", "--method", method)
    assert status and message in errors and not (tmp_path / "out.tsv").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp"])
def test_a_file_longer_than_its_sample_is_read_in_any_encoding(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(word_lists, "_SAMPLE", 1002)
    lines = [f"これは{k}番目の文です。" for k in range(200)]
    (tmp_path / "text").write_bytes("\r\n".join(lines).encode(encoding))
    assert list(word_lists.lines(tmp_path / "text")) == lines


@pytest.mark.parametrize(("name", "compress"), [("cut.gz", gzip.compress), ("cut.xz", lzma.compress)])
def test_a_compressed_file_that_is_cut_off_is_refused(tmp_path, name, compress):
    (tmp_path / name).write_bytes(compress(b"one\ntwo\n" * 1000)[:-9])
    with pytest.raises(FileError, match="cut off"):
        list(word_lists.lines(tmp_path / name))


def test_cells_that_a_spreadsheet_quoted_are_read_without_the_quotes(tmp_path):
    path = write(tmp_path / "pairs.tsv", [('"a ""b"""', '"c"'), ('"Go," he said.', "d")])
    assert list(word_lists.pairs(path)) == [('a "b"', "c"), ('"Go," he said.', "d")]


def test_the_experiment_gives_a_table_and_a_page_in_both_directions(run, files, tmp_path):
    asked = "lexicon", "evaluate", "a.txt", "b.txt", "all.tsv", *LANGUAGES, "--splits", 2, "--both-directions"
    status, output, _ = run(*asked, "-o", "hubs.html")
    precision = {tuple(cells[:3]): float(cells[3]) for cells in map(str.split, output.splitlines()[1:-2])}
    assert status == 0 and len(precision) == 2 * 3 * 6
    for direction in ("xx-yy", "yy-xx"):
        for method in ("cos", "centering", "best"):
            assert precision[direction, "60%", method] > 75
    page = (tmp_path / "hubs.html").read_text("utf-8")
    assert page.count("<svg") == page.count("Before centering") == page.count("After centering") == 2


def test_the_experiment_says_when_it_has_too_few_pairs(run, files):
    status, _, errors = run("lexicon", "evaluate", "b.txt", "a.txt", "all.tsv")
    assert status and "Only 0 source words" in errors


@pytest.mark.parametrize("name", ["a.txt", "b.txt", "seed.tsv", "words.txt", "dev.tsv", "all.tsv"])
def test_suggestions_never_overwrite_an_input(run, files, tmp_path, name):
    before = (tmp_path / name).read_bytes()
    status, _, errors = suggest(run, "--dev", "dev.tsv", "--aligned", "all.tsv", "-o", tmp_path / name)
    assert status and "also the input" in errors and (tmp_path / name).read_bytes() == before


def test_the_experiment_never_overwrites_its_pairs(run, files, tmp_path):
    before = (tmp_path / "all.tsv").read_bytes()
    status, _, errors = run("lexicon", "evaluate", "a.txt", "b.txt", "all.tsv", "-o", tmp_path / "all.tsv")
    assert status and "also the input" in errors and (tmp_path / "all.tsv").read_bytes() == before


def test_a_named_encoding_is_used_for_every_file_that_is_not_in_unicode(run, files, tmp_path):
    """No detector would take these letters for Greek in a DOS code page."""
    greek = str.maketrans("bcdfg", "βγδζθ")
    for name in ("a.txt", "seed.tsv", "all.tsv", "words.txt"):
        text = (tmp_path / name).read_text("utf-8").translate(greek)
        (tmp_path / name).write_text(text, "utf-8" if name == "words.txt" else "cp737")
    status, output, errors = suggest(run, "--encoding", "cp737", "--method", "centering")
    assert status == 0 and not errors and list(ranked(output)) == [word.translate(greek) for word, _ in files]
    experiment = "lexicon", "evaluate", "a.txt", "b.txt", "all.tsv", *LANGUAGES, "--method=cos", "--splits=1"
    assert run(*experiment, "--encoding", "cp737", "-o", "hubs.html")[0] == 0
    assert "pairs: 80 of 80" in (tmp_path / "hubs.html").read_text("utf-8")


def test_a_project_gives_its_queue(run, demo_project):
    status, output, _ = run("lexicon", "suggest", demo_project, "--top", 8)
    header, *lines = (line.split("\t") for line in output.splitlines())
    assert status == 0 and header == ["first_language", "first", "second_language", "second", "score", "evidence"]
    assert len(lines) == 8 and ["ja", "屋上養蜂", "en", "rooftop beekeeping"] in [line[:4] for line in lines]


def test_a_project_takes_no_option_that_it_would_ignore_and_text_needs_words(run, files, demo_project):
    status, _, errors = run("lexicon", "suggest", demo_project, "--seed", "seed.tsv")
    assert status and "--seed is for text files" in errors
    status, _, errors = run("lexicon", "suggest", "a.txt", "b.txt")
    assert status and "Give --words" in errors
