"""What every mail about a restore says of links and tokens."""

from datetime import datetime

from app.engine.phrase import _
from app.service.notices.kinds import Values
from app.store.outbox import Notice


def restore_values(notice: Notice) -> Values:
    if notice.facts["is_revoked"]:
        access = _(
            "To be safe, all earlier links, API tokens and calendar addresses have been revoked. "
            "You have been signed out, and notifications in your browser are off."
        )
    else:
        access = _(
            "Links and API tokens from after that moment may no longer work. Any that you revoked "
            "after it work again, so revoke them once more."
        )
    return {"restored_to": datetime.fromisoformat(notice.facts["to"]), "access": access}
