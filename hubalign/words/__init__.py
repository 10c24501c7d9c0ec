"""The word aligner: which words of a row answer which, and what nothing answers.

`aligner.WordAligner` does the work. Importing this package gives only the types of its results, and loads no numeric
library.
"""

from hubalign.words.links import RELIABLE, TextSpan, UnansweredStretch, WordAlignment, WordLink

__all__ = ["RELIABLE", "TextSpan", "UnansweredStretch", "WordAlignment", "WordLink"]
