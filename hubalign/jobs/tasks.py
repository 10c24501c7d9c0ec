"""Function calls that can be sent to another process, with their arguments and result checked by mypy."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar

from hubalign.model import Progress

P = ParamSpec("P")
R_co = TypeVar("R_co", covariant=True)


@dataclass(frozen=True)
class Task(Generic[R_co]):
    """A call that has not been made yet. Build one with `task`."""

    function: Callable[..., R_co]
    arguments: tuple[object, ...]
    keywords: Mapping[str, object]

    def run(self, progress: Progress) -> R_co:
        """Make the call, and pass `progress` on if the function has a parameter of that name."""
        reporting = {"progress": progress} if "progress" in inspect.signature(self.function).parameters else {}
        return self.function(*self.arguments, **self.keywords, **reporting)


def task(function: Callable[P, R_co], /, *arguments: P.args, **keywords: P.kwargs) -> Task[R_co]:
    """Describe a call of a module-level function.

    The sender imports the function's module, the arguments and the result. The window must stay free of numeric
    libraries, so its tasks import those inside the function, and return plain values.
    """
    return Task(function, arguments, keywords)
