"""The loop of a process that runs tasks for the window. It lives here so that the process imports no Qt."""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from hubalign.model import HubalignError


def serve(connection: Connection, background: bool) -> None:
    """Receive (task, arguments), and answer with ("progress", …) until ("result", …) or ("error", …)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if background and hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, ConnectionError):
        while True:
            task, arguments = connection.recv()
            try:
                result = task(*arguments, progress=lambda *step: connection.send(("progress", step)))
            except HubalignError as error:
                connection.send(("error", error))
            except Exception:
                connection.send(("error", RuntimeError(traceback.format_exc())))
            else:
                connection.send(("result", result))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
