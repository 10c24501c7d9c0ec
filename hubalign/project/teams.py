"""Working as a team with no server: handing out talks, merging what comes back, and settling differences."""

from hubalign.effort.positions import Difference
from hubalign.project.handing import hand_out
from hubalign.project.managing import Conflict, conflicts, decide, matching, side_with
from hubalign.project.merging import Merged, merge
from hubalign.project.versions import Agreement, agreements, alignments, differences, settle, unsettled, versions

__all__ = [
    "Agreement",
    "Conflict",
    "Difference",
    "Merged",
    "agreements",
    "alignments",
    "conflicts",
    "decide",
    "differences",
    "hand_out",
    "matching",
    "merge",
    "settle",
    "side_with",
    "unsettled",
    "versions",
]
