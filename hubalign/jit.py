"""The decorator that compiles inner loops with Numba.

Numba keeps compiled code in `NUMBA_CACHE_DIR` if that is set, else in the `__pycache__` folder beside the source, else
in its own cache folder. Its cache notices changes to a function's own file only, so compiled functions never call
across files.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a function at its first call. It releases the GIL, and divides by zero as numpy does."""
    return _compile(function, fastmath=False)


def compiled_fastmath(function: Function) -> Function:
    """As `compiled`, but free to reorder arithmetic for vector instructions. For finite numbers only."""
    return _compile(function, fastmath=True)


def _compile(function: Function, fastmath: bool) -> Function:
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
    with suppress(RuntimeError):  # no folder can be written, so each run compiles for itself
        # This is what `cache=True` does, with Numba's own class.
        dispatcher._cache = _ExpendableCache(function)  # type: ignore[no-untyped-call, unused-ignore]
    return cast(Function, dispatcher)


class _ExpendableCache(FunctionCache):
    """Numba's cache, except that a damaged file or a full disk costs a compilation and not the run."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call, unused-ignore]
        except Exception:  # a damaged pickle can raise nearly anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call, unused-ignore]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index too, which may be damaged and read-only
            super().save_overload(sig, data)  # type: ignore[no-untyped-call, unused-ignore]
