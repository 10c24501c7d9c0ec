"""The `hubalign` command: argument parsing and printing, nothing else."""

import io
import os
import sys
from collections.abc import Sequence

from hubalign.cli import commands
from hubalign.cli.arguments import parser
from hubalign.model import HubalignError


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would otherwise refuse Japanese
    options = parser().parse_args(arguments)
    try:
        getattr(commands, options.run)(options)
    except HubalignError as error:
        print(f"hubalign: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
