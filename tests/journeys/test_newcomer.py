import re

from tests.journeys.player import finish_turn
from tests.world import NAMES, address


def test_a_newcomer_with_no_settings_plays_two_seats_in_one_browser(serve, visitor):
    server = serve()
    [link] = re.findall(r"Open this link to sign in: (\S+)", server.console)
    operator = visitor(locale="en-GB")
    operator.sign_in(link)
    operator.fill_in_game("Evolution", "Trial", {NAMES[seat]: address(seat) for seat in "AB"})
    operator.start_game()

    tables = {}
    for seat, other in ("AB", "BA"):
        operator.open_mailbox()
        assert "sees every hand" in operator.text()
        operator.read_mail(address(seat))
        assert operator.fits_the_screen()
        operator.follow_turn_link()
        tables[seat] = operator.page.url
        finish_turn(operator)
        assert f"It is {NAMES[other]}’s turn" in operator.text()

    # The second seat's link has not pushed the first one out.
    operator.open(tables["A"])
    assert "Round 2" in operator.text()
    finish_turn(operator)
    assert "It is Bert’s turn" in operator.text()
    assert "Traceback" not in server.console
