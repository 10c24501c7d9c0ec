"""Working as a team with no server: handing out talks, merging what comes back, and settling differences."""

from hubalign.effort.positions import Difference
from hubalign.project.handing import hand_out
from hubalign.project.merging import Merged, merge
from hubalign.project.versions import Agreement, agreements, alignments, differences, settle, unsettled, versions

__all__ = [
    "Agreement",
    "Difference",
    "Merged",
    "agreements",
    "alignments",
    "differences",
    "hand_out",
    "merge",
    "settle",
    "unsettled",
    "versions",
]
