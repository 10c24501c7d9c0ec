"""Working as a team with no server: handing out talks, merging what comes back, and settling differences."""

from hubalign.effort.positions import Difference
from hubalign.services.teams.handout import hand_out
from hubalign.services.teams.manager import Conflict, conflicts, decide, matching, side_with
from hubalign.services.teams.merger import MergeResult, merge
from hubalign.services.teams.versions import Agreement, agreements, alignments, differences, settle, unsettled

__all__ = [
    "Agreement",
    "Conflict",
    "Difference",
    "MergeResult",
    "agreements",
    "alignments",
    "conflicts",
    "decide",
    "differences",
    "hand_out",
    "matching",
    "merge",
    "other_versions",
    "settle",
    "side_with",
    "unsettled",
]
