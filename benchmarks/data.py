"""The outside data that the benchmarks read, which is the same that training reads."""

from training.datasets import KYOTO, SHARED, Talks, articles, folder, parallel, speech, talks

__all__ = ["KYOTO", "SHARED", "Talks", "articles", "folder", "parallel", "speech", "talks"]
