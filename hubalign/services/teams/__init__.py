"""Working as a team with no server: handing out talks, merging what comes back, and settling differences."""

from hubalign.effort.positions import Difference
from hubalign.services.teams.differences import Agreement, agreements, alignments, other_versions, settle, unsettled
from hubalign.services.teams.handout import hand_out
from hubalign.services.teams.manager import Conflict, conflicts, decide, decided, resolve, side_with
from hubalign.services.teams.merger import MergeResult, merge

__all__ = [
    "Agreement",
    "Conflict",
    "Difference",
    "MergeResult",
    "agreements",
    "alignments",
    "conflicts",
    "decide",
    "decided",
    "hand_out",
    "merge",
    "other_versions",
    "resolve",
    "settle",
    "side_with",
    "unsettled",
]
