import os
import time

import psutil


def until(condition, patience=30):
    """Fails if it never holds. The limit only guards against hanging."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def processes_in(folder):
    """The other processes that work in this folder, whoever their parent is by now."""
    return [
        process
        for process in psutil.process_iter(["cwd"])
        if process.info["cwd"] == str(folder) and process.pid != os.getpid()
    ]
