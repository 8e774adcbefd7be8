"""Who sees what, by the rulebook, for the test that every game must pass."""


def concealed(table, viewer):
    """The table without the hands of others, and with a count in place of the discards."""
    return table._replace(hands=table.hands.get(viewer), discards=len(table.discards))
