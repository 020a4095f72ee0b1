"""A client for amf-relay. It verifies every message itself, since a relay only carries them."""

from amfkit.relay._client import Client, Delivery
from amfkit.relay._http import RelayError

__all__ = ["Client", "Delivery", "RelayError"]
