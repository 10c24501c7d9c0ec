"""Rebuild resources/words.npz: python -m training.words. With --knowledge, rebuild the file of knowledge first."""

import argparse
import zipfile
from itertools import chain
from pathlib import Path

from hubalign.languages import DICTIONARY_PAIR
from hubalign.languages.dictionaries import meanings
from hubalign.model import AlignedBitext, Side
from hubalign.words.counts import LinkStatistics
from hubalign.words.knowledge import PairKnowledge, knowledge_file
from hubalign.words.weights import WEIGHTS_FILE, Sources, WordWeights
from training import datasets
from training.words import fitting, knowledge, labels

_ALL_FOLDS = range(labels.FOLDS)


def parallel_texts(coursera: Path, tanaka: Path) -> list[AlignedBitext]:
    """Lectures, everyday sentences and an encyclopedia. No sentence of KFTT's labelled rows is among them."""
    with zipfile.ZipFile(coursera / "data" / "Coursera_En-Ja.zip") as archive:
        lectures = [
            "".join(archive.read(f"Coursera_En-Ja/{part}.{code}.txt").decode() for part in ("train", "dev", "test"))
            for code in DICTIONARY_PAIR
        ]
    everyday = [(tanaka / f"train.{code}").read_text(encoding="utf-8") for code in DICTIONARY_PAIR]
    texts = [  # both are tokenised, which is undone
        knowledge.parallel_text(
            zip(japanese.replace(" ", "").split("\n"), english.replace(" '", "'").split("\n"), strict=True)
        )
        for japanese, english in (lectures, everyday)
    ]
    held_out = {sentence.text for sentence in labels.corpus("kftt").talks["kftt"].on(Side.SOURCE).sentences}
    articles = chain.from_iterable(datasets.articles())
    return [*texts, knowledge.parallel_text((ja, en) for en, ja in articles if ja not in held_out)]


def fit_knowledge(texts: list[AlignedBitext], corpora: list[labels.LabelledCorpus]) -> PairKnowledge:
    """Vectors first. Networks that know only those then link the texts, and the links are counted."""
    vectors = knowledge.fit_vectors(*map(knowledge.encode, knowledge.vocabulary(texts), DICTIONARY_PAIR))
    labelled = fitting.labelled_texts(corpora, Sources.DICTIONARY, PairKnowledge(vectors, LinkStatistics()))
    networks = fitting.fit_links(labelled, _ALL_FOLDS, fitting.WordHyperparameters(members=1))
    return PairKnowledge(vectors, knowledge.count_links(texts, vectors, WordWeights({Sources.DICTIONARY: networks})))


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    meaning = "clones of shyyhs/CourseraParallelCorpusMining and odashi/small_parallel_enja; needs the embedding extra"
    parser.add_argument("--knowledge", nargs=2, type=Path, metavar=("COURSERA", "TANAKA"), help=meaning)
    options = parser.parse_args()
    meanings.prepare()
    corpora = list(map(labels.corpus, labels.CORPORA))
    if options.knowledge:
        fitted = fit_knowledge(parallel_texts(*options.knowledge), corpora)
        knowledge_file(*DICTIONARY_PAIR).write_bytes(fitted.to_bytes())
    weights = {
        sources: fitting.fit_weights(
            fitting.labelled_texts(corpora, sources), _ALL_FOLDS, fitting.WordHyperparameters()
        )
        for sources in Sources
    }
    links = {sources: each.links[sources] for sources, each in weights.items()}
    WEIGHTS_FILE.write_bytes(weights[Sources.DICTIONARY]._replace(links=links).to_bytes())
    print(f"Wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
