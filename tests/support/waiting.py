import time


def eventually(holds, seconds=15):
    """Wait until `holds()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result
