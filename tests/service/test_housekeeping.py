from app.service.upkeep.housekeeping import forget_expired
from tests.world import address


def test_old_notices_and_tokens_are_forgotten_but_not_a_running_games(world):
    running = world.new_game()
    world.new_game(round_limit=1).finish()
    world.signed_in(address("A")).post("/profile/address", data={"email": "new@example.org"})
    world.deliver()
    world.pass_time(days=31)
    forget_expired(world.site)
    assert world.sql("SELECT DISTINCT game_id FROM outbox") == [(running.id,)]
    assert world.sql("SELECT DISTINCT kind FROM credentials") == [("api",)]
    assert world.sql("SELECT * FROM address_changes") == []
