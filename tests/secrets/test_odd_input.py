"""What databases and parsers choke on, in each field and each part of every route's path."""

import json
import re
from urllib.parse import quote, urlencode

from tests.secrets.cast import Cast
from tests.secrets.routes import ROUTES
from tests.world import World

ODD = ["a\0b", "a\ud800b", "9" * 30, "9999-12-31T23:59:59-23:00"]
FORM = "application/x-www-form-urlencoded"


def test_no_odd_value_makes_a_route_fail(postgres_url, tmp_path):
    faults = []
    with World(tmp_path, None, database_url=postgres_url, rate_limits="off") as world:
        cast = Cast(world)
        cast.client = world.client(follow_redirects=False, raise_server_exceptions=False)
        for route in ROUTES:
            if not route.allowed:
                continue
            name = min(route.allowed, key=lambda name: (name != "master", name != "player", name))
            for odd in ODD:
                for place, request in _spoilt(route, cast.values, odd):
                    if cast.send(name, **request).status_code >= 500:
                        faults.append(f"{route.name}: {odd[:30]!r} in {place}")
        # Those who sent all this were not signed out halfway.
        assert cast.send("player", "GET", "/profile").status_code == 200
    assert not faults, "\n".join(faults)


def _spoilt(route, values, odd):
    request, encoded = route.request(values), quote(odd, errors="surrogatepass")
    for name in re.findall(r"{(\w+)}", route.name) if odd in ODD[:2] else ():
        yield name, route._replace(at=(route.at or {}) | {name: encoded}).request(values)
    for kind in request.keys() & {"params", "data", "json"}:
        rest = {key: value for key, value in request.items() if key != kind}
        for name, usual in (request[kind] or {}).items():
            fields = request[kind] | {name: [odd] if name == "moves" else odd}
            if kind == "json":
                if isinstance(usual, int) and odd == ODD[2]:
                    fields[name] = int(odd)
                media_type, body = "application/json", json.dumps(fields)
            else:
                media_type, body = FORM, urlencode(fields, errors="surrogatepass")
            if kind == "params":
                yield name, rest | {"path": f"{request['path']}?{body}"}
            else:
                yield name, rest | {"content": body, "headers": {"Content-Type": media_type}}
