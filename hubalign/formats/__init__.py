"""Reading and writing files. Each format is one module, listed in `table`."""

from hubalign.formats.reading import read_bitext, read_pair, read_tiers, read_transcript
from hubalign.formats.table import write_bitext

__all__ = ["read_bitext", "read_pair", "read_tiers", "read_transcript", "write_bitext"]
