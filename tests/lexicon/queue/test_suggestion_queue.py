"""Suggestions for a project."""

import shutil

import numpy as np
import pytest

from hubalign.lexicon.corpus import monolingual
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.queue import proposals, suggestion_queue
from hubalign.model import AlignedBitext, Sentence, Transcript, WordPair, chain
from hubalign.model.word_pair import EVIDENCE_TEMPLATES, QueueNotice
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.extraction import extract
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage import lexicon
from hubalign.storage.lexicon import ExtraText
from hubalign.storage.project import Project
from tests.lexicon import invented

BEEKEEPING = WordPair("ja", "屋上養蜂", "en", "rooftop beekeeping")


def suggested(path, method="best"):
    return {each.pair: each for each in extract(path, method).suggestions}


def decide(path, chosen):
    with Project(path) as project:
        word_pairs.decide(project, chosen, "A")


def project_of(folder, rows, languages=("ja", "en")):
    sides = (Transcript(language, [Sentence(row[k]) for row in rows]) for k, language in enumerate(languages))
    with Project(folder / "p.hubalign", create=True) as project:
        talks.add(
            project,
            [talks.NewTalk("talk", AlignedBitext(*sides, chain([(1, 1)] * len(rows))), "naive")] * bool(rows),
            "A",
        )
    return project.path


def calls(monkeypatch, module, name):
    made, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: made.append(given) or real(*given, **named))
    return made


def test_the_demo_yields_its_terms_first_and_nothing_that_the_dictionary_has(demo_project):
    found = list(suggested(demo_project))
    own = {("巣箱センサー", "hive sensor"), ("蜜源マップ", "nectar map"), ("屋上養蜂", "rooftop beekeeping")}
    assert own <= {(pair.first, pair.second) for pair in found[:8]}
    assert not {"図書館", "学生", "花"} & {pair.first for pair in found}


def test_examples_hold_both_terms_and_name_their_rows(demo_project):
    found = suggested(demo_project)
    with Project(demo_project) as project:
        lexicon.keep_suggestions(project, list(found.values()))
        assert lexicon.suggestions(project) == list(found.values())
        bitext = Editor(project, found[BEEKEEPING].examples[0].talk).bitext
    for each in found.values():
        assert each.examples and 0.5 <= each.score <= 1
        assert all(phrase.template in EVIDENCE_TEMPLATES and "{" not in str(phrase) for phrase in each.evidence)
        assert all(each.spans("ja", e.first) and each.spans("en", e.second) for e in each.examples)
    for example in found[BEEKEEPING].examples:
        assert any("屋上養蜂" in bitext.source.sentences[k].text for k in bitext.links[example.row].source)


@pytest.mark.parametrize("verdict", [Verdict.ACCEPTED, Verdict.VARIANT, Verdict.REJECTED])
def test_a_decided_pair_stays_away_in_any_spelling_until_it_is_undone(demo_project, verdict):
    before, respelt = suggested(demo_project), BEEKEEPING._replace(second="Rooftop-Beekeeping")
    decide(demo_project, {respelt: verdict})
    assert BEEKEEPING in before and BEEKEEPING not in suggested(demo_project)
    decide(demo_project, {respelt: Verdict.OPEN})
    assert BEEKEEPING in suggested(demo_project)


def test_after_an_accepted_pair_only_the_terms_near_it_are_weighed_again(demo_project, monkeypatch):
    weighed = calls(monkeypatch, proposals, "from_rows")
    suggested(demo_project)
    read = calls(monkeypatch, monolingual, "find_terms")
    decide(demo_project, {BEEKEEPING: Verdict.ACCEPTED})
    suggested(demo_project)
    assert not read and 0 < len(weighed[1][1]) < len(weighed[0][1]) / 5


def test_an_updated_queue_is_much_like_one_made_afresh(demo_project):
    first = suggested(demo_project)
    decide(demo_project, {BEEKEEPING: Verdict.ACCEPTED})
    updated = suggested(demo_project)
    afresh = suggested(shutil.copy(demo_project, demo_project.with_stem("copy")))
    for ours, theirs in ((updated, afresh), (afresh, updated)):
        assert all(abs(theirs[pair].score - each.score) < 0.05 for pair, each in ours.items() if each.score > 0.55)
    suggested(demo_project)
    decide(demo_project, {BEEKEEPING: Verdict.OPEN})
    assert set(suggested(demo_project)) >= {pair for pair, each in first.items() if each.score > 0.55}


def test_confirming_rows_changes_the_evidence_and_counts_no_contexts_again(demo_project, monkeypatch):
    before = suggested(demo_project)[BEEKEEPING]
    counted = calls(monkeypatch, suggestion_queue, "TermEmbeddings")
    with Project(demo_project) as project:
        editor = Editor(project, before.examples[0].talk, "A")
        editor.confirm(range(len(editor.links)))
    after = suggested(demo_project)[BEEKEEPING]
    assert not counted and "Confirmed" in str(after.evidence[1]) and "Confirmed" not in str(before.evidence)


@pytest.mark.parametrize("method", ["cos", "lp", "centering"])
def test_the_papers_methods_give_their_own_guesses(demo_project, method):
    found = suggested(demo_project, method)
    assert found and set(found) != set(suggested(demo_project))
    assert all(each.examples and -1 <= each.score <= 1 for each in found.values())


def test_accepted_pairs_are_the_seeds_for_extra_text(tmp_path, monkeypatch):
    monkeypatch.setattr(suggestion_queue, "MIN_PROBABILITY", 0)  # so small a text makes nothing likely
    monkeypatch.setattr(proposals, "_MIN_SCORE", 0)
    (one, two), true = invented.texts()
    path = project_of(tmp_path, [(sentence, "…") for sentence in two[:100]], ("yy", "xx"))
    with Project(path) as project:
        lexicon.add_texts(project, [ExtraText("one", "xx", one), ExtraText("two", "yy", two)])
    assert extract(path, "centering").message.template == QueueNotice.SEEDS
    true = [WordPair.of("xx", first, "yy", second) for first, second in true]
    decide(path, dict.fromkeys(true[:50], Verdict.ACCEPTED))
    assert len(set(suggested(path, "centering")) & set(true[50:])) >= 25
    assert len(set(list(suggested(path))[:10]) & set(true[50:])) >= 9


@pytest.mark.parametrize("method", ["best", "lp"])
@pytest.mark.parametrize(
    ("rows", "need"),
    [([], QueueNotice.TALKS), ([("はい。", "Yes.")], QueueNotice.TEXT), ([("犬です。", "A dog.")], QueueNotice.TEXT)],
)
def test_an_empty_queue_says_what_is_needed(tmp_path, rows, need, method):
    found = extract(project_of(tmp_path, rows), method)
    assert not found.suggestions and found.message.template == need and "{" not in str(found.message)


def test_fillers_numbers_and_fragments_are_not_offered(tmp_path):
    rows = [
        (
            "えーと、大規模テキストデータを三十件、ハチミルたちが使います。",
            "Uh, Hachimirus use thirty large-scale text data.",
        ),
        ("あのー、三十件の大規模テキストデータです。", "Um, thirty sets of large-scale text data."),
        ("えーと、ハチミルです。", "Uh, this is Hachimiru."),
        ("あのー、ハチミルの話です。", "Um, I talk about Hachimiru."),
    ]
    found = {(pair.first, pair.second) for pair in suggested(project_of(tmp_path, rows))}
    assert found == {("ハチミル", "Hachimiru"), ("大規模テキストデータ", "large-scale text data")}


def test_of_two_pairs_that_differ_by_a_word_the_stronger_stays():
    corpora = Corpus.of("ja", ["高校生"]), Corpus.of("en", ["a high school student"])
    source, target = corpora[0].find(["高校生"] * 2), corpora[1].find(["school student", "high school student"])
    found = proposals.Proposals(source, target, *np.zeros((3, 2)))
    assert proposals.is_overshadowed(found, np.array([0.9, 0.6]), corpora).tolist() == [False, True]
    assert proposals.is_overshadowed(found, np.array([-2, 0.6]), corpora).tolist() == [True, False]
