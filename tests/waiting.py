import time


def until(condition, patience=30):
    """Fails if it never holds. The limit only guards against hanging."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
