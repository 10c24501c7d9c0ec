"""The work that separates an alignment from a reference, after Takagi, Matsubara and Inagaki (2003)."""

from hubalign.effort.greedy import greedy
from hubalign.effort.minimum import minimum
from hubalign.effort.score import Effort, Matches, effort, matches, one_sided_apart, score
from hubalign.effort.work_left import moves_left

__all__ = ["Effort", "Matches", "effort", "greedy", "matches", "minimum", "moves_left", "one_sided_apart", "score"]
