def read(world, **query):
    return world.api.get("/api/v1/deadline", params=query, headers={"Accept-Language": "nl-BE"})


def test_a_typed_deadline_is_echoed_in_full(small_world):
    answer = read(small_world, text="zaterdag 2 april 20u", timezone="Europe/Brussels").json()
    assert answer == {"at": "2022-04-02T18:00:00Z", "in_words": "zaterdag 2 april 2022 om 20:00"}
    later = read(small_world, text="morgen 20u", timezone="UTC", now="2030-01-01T10:00:00+01:00")
    assert later.json()["at"] == "2030-01-02T20:00:00Z"


def test_an_unreadable_deadline_zone_or_time_is_refused(small_world):
    for mistake in ({"text": "ooit\x00"}, {"timezone": "Mars"}, {"now": "0001-01-01T00:00Z"}):
        response = read(small_world, **{"text": "morgen 20u"} | mistake)
        assert (response.status_code, bool(response.json()["detail"])) == (422, True)


def test_a_wrong_address_or_method_gets_a_problem_document(small_world):
    assert small_world.api.get("/api/v1/nothing").json()["status"] == 404
    assert small_world.api.delete("/api/v1/games").json()["status"] == 405


def test_the_openapi_document_types_every_answer(small_world):
    paths = small_world.api.get("/openapi.json").json()["paths"]
    assert {"/api/v1/games", "/api/v1/games/{game_id}/moves", "/api/v1/deadline"} <= set(paths)
    assert all(path.startswith(("/api/v1/", "/healthz")) for path in paths)
    answers = paths["/api/v1/games/{game_id}/moves"]["post"]["responses"]
    assert answers["200"]["content"]["application/json"]["schema"]["$ref"].endswith("/GameState")
    for status in ("401", "403", "404", "409", "422"):
        assert list(answers[status]["content"]) == ["application/problem+json"]
    assert small_world.api.get("/docs").status_code == 200


def test_a_wrong_method_is_told_all_the_right_ones(small_world):
    answer = small_world.api.post("/api/v1/games/any/plan")
    assert (answer.status_code, answer.headers["Allow"]) == (405, "GET, PUT, DELETE")
