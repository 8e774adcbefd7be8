"""The mails that show no table: about a person's access, and about a game that cannot be shown."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from app.engine.phrase import _, joined
from app.language import Voice
from app.service.links import leading_to
from app.service.missing_games import troubles_in, why_frozen
from app.service.notices.kinds import AccountMail, Letter
from app.service.notices.restoring import restore_values
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import address_changes, credentials, people, personal_data, rulings, seats
from app.store.address_changes import AddressChange
from app.store.credentials import TokenKind
from app.store.outbox import Notice
from app.store.people import Person

LINK_LIFE = timedelta(hours=1)


@AccountMail(is_urgent=True)
def sign_in(site: Site, notice: Notice, person: Person) -> Letter:
    """Someone has asked for a link to sign in, perhaps to join a league."""
    with site.database.write() as tx:
        # Under the lock, so that a change of address cannot come between address and link.
        email = people.lock(tx, person.id).email
        token = credentials.issue(tx, TokenKind.SIGN_IN, person.id, site.clock() + LINK_LIFE)
    link = leading_to(notice.facts.get("then", "/"), site.links.sign_in(token))
    values = {"link": link, "link_life": LINK_LIFE, "league_name": notice.facts.get("league_name")}
    return Letter(email, _voice(notice, person), values)


@AccountMail(is_urgent=True, is_to_own_address=False)
def new_address(site: Site, notice: Notice, person: Person) -> Letter | None:
    """Someone wants to move to this address, and must confirm it."""
    with site.database.write() as tx:
        person, change = people.lock(tx, person.id), address_changes.find(tx, person.id)
        if change is None:
            return None
        link, expires_at = None, site.clock() + LINK_LIFE
        address_changes.save(tx, person.id, AddressChange(change.email, expires_at))
        if person.is_operator_without_address or not people.find(tx, change.email):
            token = credentials.issue(tx, TokenKind.NEW_ADDRESS, person.id, expires_at)
            link = f"{site.links.base_url}/new-address/{token}"
    # It may reach a stranger, so it holds nothing that the person wrote.
    return Letter(change.email, _voice(notice, person), {"link": link, "link_life": LINK_LIFE})


@AccountMail(is_to_own_address=False)
def address_changed(_site: Site, notice: Notice, person: Person) -> Letter:
    """A person has moved to another address. It goes to the old one."""
    return Letter(notice.facts["old"], _voice(notice, person), {})


@AccountMail()
def inherited(site: Site, notice: Notice, person: Person) -> Letter | None:
    """A game master was erased. It goes to whoever now runs their games and leagues."""
    with site.database.read() as tx:
        run = [b for b in personal_data.handovers(tx, person.id) if b.id in notice.facts["ids"]]
    values = {"handovers": run, "base_url": site.links.base_url}
    return Letter(person.email, _voice(notice, person), values) if run else None


@AccountMail()
def frozen(site: Site, notice: Notice, person: Person) -> Letter | None:
    """A game is frozen, or cancelled while frozen. It also answers a reply to such a game."""
    with site.database.read() as tx:
        if not (found := seats.with_game(tx, notice.game_id or "")):
            return None
        game, players = found[0].game, found[1]
        ruling = rulings.of_game(tx, game.id).get(notice.facts.get("ruling", 0))
    is_answer = notice.facts.get("is_answer")
    if not (is_answer or ruling or game.status == "frozen"):
        return None
    reasons = [_("Your reply was not played.")] if is_answer else []
    if ruling:
        master = ruling.master or _("the game master")
        reasons.append(_("The game was cancelled by {master}.", master=master))
        reasons.append(_("Reason: “{reason}”", reason=ruling.reason))
    elif game.status == "frozen" or game.finished_at:
        reasons.append(why_frozen(game).reason)
    player = Visitor(person).seat_among(players)
    voice = player.voice(game.timezone) if player else Voice(person.language or game.language)
    return Letter(person.email, voice, {"game": game, "reason": joined(*reasons)})


@AccountMail()
def games_missing(site: Site, _notice: Notice, person: Person) -> Letter | None:
    """A game's package does not load, or games wait for a removed one. It goes to the operator."""
    with site.database.read() as tx:
        troubles = troubles_in(tx)
    values = {"troubles": troubles, "link": f"{site.links.base_url}/status"}
    return Letter(person.email, Voice(person.language or "en"), values) if troubles else None


@AccountMail()
def account_restored(site: Site, notice: Notice, person: Person) -> Letter:
    """A backup was restored. It goes to game masters, and to others with a token or a session."""
    voice = Voice(
        _voice(notice, person).language, ZoneInfo(person.timezone or notice.facts["zone"])
    )
    values = {"is_master": notice.facts["is_master"], "link": f"{site.links.base_url}/sign-in"}
    return Letter(person.email, voice, restore_values(notice) | values)


def _voice(notice: Notice, person: Person) -> Voice:
    return Voice(person.language or notice.facts["language"])
