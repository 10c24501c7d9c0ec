"""Training examples, made from talks whose links are known."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign import effort
from hubalign.align.arrays import Floats, Ints
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.features.similarity import Encoder
from hubalign.align.link_scores import input_names
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.lattice import Lattice, as_spans, expected_moves
from hubalign.align.talk_profile import TalkProfile
from hubalign.align.weights import Weights
from hubalign.model import AlignedBitext, WordPair
from hubalign.network import Network, feature_table


@dataclass(frozen=True)
class LabelledTalk:
    """A talk as the aligner reads it, with the spans of its reference links."""

    profile: TalkProfile
    reference: Ints

    @classmethod
    def of(
        cls, talk: AlignedBitext, glossary: Sequence[WordPair] = (), encoder: Encoder | None = None
    ) -> "LabelledTalk":
        """Read a talk whose links are the reference."""
        return cls(TalkProfile.of(talk, glossary, encoder=encoder), as_spans(effort.one_sided_apart(talk.links)))


@dataclass(frozen=True)
class TrainingExample:
    """A talk's lattice, with the features of its links and cuts and the path that should be found."""

    lattice: Lattice
    names: Sequence[str]
    """The names of the columns of `inputs`."""
    link_table: Floats
    cut_table: Floats
    oracle_path: Ints
    """The path that is nearest to the reference, which may itself not be in the lattice."""

    @classmethod
    def of(
        cls, evidence: LinkEvidence, lattice: Lattice, reference: Ints, without: Collection[str] = ()
    ) -> "TrainingExample":
        """The example for a reference, given as spans. `without` names groups of features to leave out."""
        spans = lattice.spans()
        link_features, cut_features = evidence.of_links(spans), evidence.of_cuts(lattice.i, lattice.j)
        link_names = [name for name in link_features if not name.startswith(tuple(without))]
        cut_names = [name for name in cut_features if not name.startswith(tuple(without))]
        moves = expected_moves(spans, reference, np.ones(reference.shape[1]))
        return cls(
            lattice,
            input_names(link_names, cut_names),
            np.ascontiguousarray(feature_table(link_features, link_names)),
            np.ascontiguousarray(feature_table(cut_features, cut_names)),
            lattice.best_path(-moves),
        )

    def inputs(self) -> Floats:
        """What the network reads: links by features."""
        cuts = self.cut_table
        return np.hstack([self.link_table, cuts.take(self.lattice.upper, 0), cuts.take(self.lattice.lower, 0)])

    def scores(self, network: Network) -> Floats:
        """The score of each link, by a network that reads these inputs."""
        return network.scores_from_sums(self.inputs() @ network.hidden)


ExamplesByNetwork = Mapping[str, TrainingExample]
"""What one talk teaches each network, by the network's name."""


def coarse_examples(talk: LabelledTalk) -> ExamplesByNetwork:
    """A talk's example for the first pass."""
    evidence, lattice, _ = coarse_pass.search(talk.profile)
    return {talk.profile.network_name(coarse_pass.STAGE): TrainingExample.of(evidence, lattice, talk.reference)}


def fine_examples(talk: LabelledTalk, weights: Weights, without: Collection[str] = ()) -> ExamplesByNetwork:
    """A talk's examples for the second pass.

    The first is the talk as the default method sees it. If that is with a clock, there is a second without.
    """
    profile, draft = coarse_pass.run(talk.profile, weights)
    searches = [fine_pass.search(profile, draft, use_times=True)]
    if searches[0].timing.clock:
        searches.append(fine_pass.search(profile, draft, use_times=False))
    return {
        search.network_name: TrainingExample.of(search.evidence, search.lattice, talk.reference, without)
        for search in searches
    }


def by_network(talks: Iterable[ExamplesByNetwork]) -> dict[str, list[TrainingExample]]:
    """The examples of many talks, gathered under the name of the network that they teach."""
    gathered = defaultdict(list)
    for examples in talks:
        for name, example in examples.items():
            gathered[name].append(example)
    return gathered
