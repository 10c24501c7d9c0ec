"""`python -m hubalign`, which is the `hubalign` command."""

import sys

from hubalign.cli import program

if __name__ == "__main__":
    sys.exit(program())
