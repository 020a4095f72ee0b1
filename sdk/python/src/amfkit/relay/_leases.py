"""Keeping received messages from being delivered again while they are handled."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from amfkit.relay._http import RelayError

logger = logging.getLogger("amfkit.relay")


@contextmanager
def renewing(renew: Callable[[], None], every: float) -> Iterator[None]:
    """Call renew from another thread, every so many seconds, until the block ends."""
    done = threading.Event()

    def run() -> None:
        while not done.wait(every):
            try:
                renew()
            except RelayError as fault:
                logger.warning("could not extend leases: %s", fault)

    thread = threading.Thread(target=run, name="amfkit-leases", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
