"""The loop of a process that runs tasks for the window. It lives here so that the process imports no Qt."""

import multiprocessing
import os
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from hubalign.jobs import executors
from hubalign.model import HubalignError


def serve(connection: Connection) -> None:
    """Receive tasks, and answer with ("progress", …) until ("result", …) or ("error", …)."""
    executors.follow_parent()
    multiprocessing.current_process().daemon = False  # so that it may start a pool, whose workers follow it in turn
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on the core that the window needs
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, ConnectionError):
        while True:
            task = connection.recv()
            try:
                result = task.run(lambda *step: connection.send(("progress", step)))
            except HubalignError as error:
                connection.send(("error", error))
            except Exception:
                connection.send(("error", RuntimeError(traceback.format_exc())))
            else:
                connection.send(("result", result))
