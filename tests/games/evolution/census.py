"""Who sees what, by the rulebook, for the test that every game must pass."""


def concealed(table, viewer):
    """The table with a count in place of other hands, face-down cards and the discards."""
    return table._replace(
        players=[
            each if each.seat == viewer else each._replace(hand=len(each.hand))
            for each in table.players
        ],
        species=[each._replace(cards=len(each.cards)) for each in table.species],
        discards=len(table.discards),
    )
