"""The rows that the demo talk was written with."""

from hubalign.model import chain

_SHAPES = """
1:1 1:1 1:0 1:1 2:1 1:2 1:1 1:1 1:1 1:0 1:1 1:1 2:1 1:1 1:2 1:1 1:0 1:1 1:1 2:1 0:1 1:1 1:1 1:2 1:1 3:1 1:1 1:1 1:1
1:1 1:2 1:0 1:1 1:1 1:1 2:1 1:1 1:1 1:1 1:0 1:2 1:1 1:1 0:1 1:1 2:1 1:1 1:1 1:2 1:1 1:1 1:0 2:1 1:2 1:1 2:2 1:1 1:1
1:2 1:1 2:1 1:1 1:1 1:1 1:0 1:1 2:1 1:1 1:1
"""
REFERENCE = chain(map(int, shape.split(":")) for shape in _SHAPES.split())
