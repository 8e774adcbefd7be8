from concurrent.futures import ThreadPoolExecutor

from app.service.accounts import sign_in
from app.service.notices import account_mails
from tests.web.forms import text
from tests.world import address, html, links, plain_text

OLD, NEW = address("A"), "an.peeters@example.org"


def ask(client, email=NEW):
    return client.post("/profile/address", data={"email": email})


def mailed_link(world, client, email=NEW):
    ask(client, email)
    world.deliver()
    return links(world.smtp.to(email)[-1])[0]


def confirm(client, link):
    client.get(link)
    return client.post("/new-address")


def addresses(world):
    return {email for (email,) in world.sql("SELECT email FROM people")}


def test_a_link_outlives_scanners_and_changes_the_address_once(world):
    ask(world.signed_in(OLD), " An <An.Peeters@Example.org> ")
    [mail] = world.deliver()
    link, first, second = links(mail)[0], world.client(), world.client()
    assert (mail["To"], world.client().head(link).status_code) == (NEW, 200)
    for client in (first, second):
        page = client.get(link)
        assert link.rpartition("/")[2] not in str(page.url) + page.text
    assert addresses(world) == {OLD}

    assert f"Your mail goes to {NEW}" in text(first.post("/new-address"))
    assert addresses(world) == {NEW}
    assert second.post("/new-address").status_code == second.get(link).status_code == 401
    assert "has been used or has expired" in text(first.post("/new-address"))
    [told] = world.deliver()
    assert (told["To"], told["Subject"]) == (OLD, "Your address at Turnpost has changed")
    assert NEW not in plain_text(told) + html(told)


def test_a_link_lasts_an_hour_from_when_it_is_mailed(small_world):
    client, reader = small_world.signed_in(OLD), small_world.client()
    ask(client)
    small_world.pass_time(hours=6)
    link = links(small_world.deliver()[0])[0]
    small_world.pass_time(minutes=59)
    assert reader.get(link).status_code == 200
    assert NEW in text(client.get("/profile"))
    small_world.pass_time(minutes=1)
    assert reader.post("/new-address").status_code == 401
    assert NEW not in text(client.get("/profile"))


def test_nothing_that_was_mailed_to_the_old_address_works_afterwards(world):
    waiting, elsewhere = world.new_game(title="Waiting"), world.new_game(title="Elsewhere")
    seat_links = [links(mail)[0] for mail in world.deliver()]
    elsewhere.pass_turns(1)
    world.client().post("/sign-in", data={"email": OLD})
    world.deliver()
    sign_in_link, berts_link = (links(world.smtp.to(to)[-1])[0] for to in (OLD, address("B")))
    seated, signed_in = world.client(), world.signed_in(OLD)
    assert "It is your turn" in text(seated.get(seat_links[0]))

    confirm(world.client(), mailed_link(world, signed_in))
    assert [world.client().get(link).status_code for link in seat_links] == [403, 403]
    assert world.client().get(sign_in_link).status_code == 401
    assert "It is your turn" not in text(seated.get(f"/games/{waiting.id}?seat=A"))
    assert signed_in.get("/profile").status_code == 401
    assert "It is your turn" in text(world.client().get(berts_link))
    [fresh] = [mail for mail in world.deliver() if NEW in mail["To"]]
    assert fresh["Subject"].startswith("Your turn: Waiting")
    assert "It is your turn" in text(world.client().get(links(fresh)[0]))


def test_a_turn_mail_that_the_old_address_put_off_comes_once_to_the_new(small_world):
    small_world.smtp.refuse(OLD, "452 Mailbox full")
    small_world.new_game(title="Spring").pass_turns(4)
    client = small_world.signed_in(OLD)
    confirm(client, mailed_link(small_world, client))
    small_world.pass_time(minutes=10)
    assert [mail["Subject"][:17] for mail in small_world.deliver()] == ["Your turn: Spring"]


def test_a_sign_in_mail_that_is_being_written_during_the_change_goes_to_the_new_address(
    small_world,
):
    as_read_before, client = small_world.person(OLD), small_world.signed_in(OLD)
    confirm(client, mailed_link(small_world, client))
    notice = account_mails.sign_in.to(as_read_before.id, language="en")
    assert account_mails.sign_in.word(small_world.site, notice, as_read_before).address == NEW


def test_only_the_newest_request_counts_and_it_can_be_cancelled(small_world):
    client = small_world.signed_in(OLD)
    mistyped = mailed_link(small_world, client, "stranger@example.org")
    meant = mailed_link(small_world, client)
    assert [small_world.client().get(link).status_code for link in (mistyped, meant)] == [401, 200]
    assert NEW not in text(client.post("/profile/address/cancel"))
    assert confirm(small_world.client(), meant).status_code == 401
    assert addresses(small_world) == {OLD}


def test_a_link_of_one_kind_does_not_do_the_work_of_the_other(small_world):
    link = mailed_link(small_world, small_world.signed_in(OLD))
    sign_in_link = sign_in.new_link(small_world.site, small_world.person(OLD).id)
    for swapped in (
        link.replace("/new-address/", "/sign-in/"),
        sign_in_link.replace("/sign-in/", "/new-address/"),
    ):
        assert small_world.client().get(swapped).status_code == 401


def test_asking_for_someone_elses_address_looks_the_same_and_mails_no_link(small_world):
    client, taken = small_world.signed_in(OLD), small_world.person(address("B")).email
    pages = []
    for email in (NEW, taken):
        pages.append(ask(client, email).text.replace(email, "…"))
        [mail] = small_world.deliver()
        pages.append(client.get("/profile").text.replace(email, "…"))
    assert len(set(pages)) == 1
    assert (mail["To"], links(mail), "href" in html(mail)) == (taken, [], False)
    assert "already in use" in plain_text(mail)


def test_of_two_people_who_confirm_one_address_at_once_one_gets_it(world):
    clients = [world.signed_in(address(seat)) for seat in "AB"]
    for client in clients:
        client.get(mailed_link(world, client))
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda client: client.post("/new-address"), clients))
    assert sorted(page.status_code for page in pages) == [200, 409]
    assert NEW in addresses(world)
    assert [client.get("/profile").status_code for client in clients] == [200, 200]


def test_one_person_gets_five_links_an_hour_and_so_does_one_address(small_world):
    an, bert, carla = (small_world.signed_in(address(seat)) for seat in "ABC")
    assert [ask(an, f"an{n}@example.org").status_code for n in range(6)] == [200] * 5 + [429]
    assert [ask(client).status_code for client in [bert, carla] * 3] == [200] * 5 + [429]
    small_world.pass_time(hours=1)
    assert ask(an).status_code == 200


def test_a_mistyped_or_unchanged_address_is_kept_and_explained(small_world):
    client = small_world.signed_in(OLD)
    for typed, why in (("an@", "is not an e-mail address"), (OLD.upper(), "your address already")):
        page = ask(client, typed)
        assert (page.status_code, why in text(page)) == (422, True)
        assert f'value="{typed}"' in page.text
    assert small_world.deliver() == []


def test_the_operator_can_set_a_first_address_and_sign_in_by_it(small_world):
    operator, later = small_world.signed_in(), small_world.client()
    assert "You have no address yet" in text(operator.get("/profile"))
    confirm(operator, mailed_link(small_world, operator))
    later.post("/sign-in", data={"email": NEW})
    [mail] = small_world.deliver()
    later.get(links(mail)[0])
    later.post("/signing-in")
    assert 'value="Operator"' in later.get("/profile").text


def test_the_operator_is_asked_for_a_name_until_they_have_one(small_world):
    operator = small_world.signed_in()
    assert "Choose your name" in text(operator.get("/"))
    operator.post("/profile", data={"name": "Mieke"})
    assert "Choose your name" not in text(operator.get("/"))
