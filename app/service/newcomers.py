"""Adding a person of whom only the address is known."""

from app.service.typed import LONGEST_NAME
from app.store import people
from app.store.database import Tx
from app.store.people import Person


def find_or_add(tx: Tx, email: str) -> Person:
    """Someone new is named after their address."""
    return people.find_or_add(tx, email, email.partition("@")[0][:LONGEST_NAME])
