"""Calling the API as one person."""


class Caller:
    def __init__(self, world, email=None, token=None):
        self.world = world
        self.headers = {"Authorization": f"Bearer {token or world.token(email)}"}

    def send(self, method, path, body=None, headers=None, key=None, **query):
        headers = self.headers | (headers or {}) | ({"Idempotency-Key": key} if key else {})
        address = path if "://" in path else f"/api/v1{path}"
        return self.world.api.request(
            method, address, json=body, params=query or None, headers=headers
        )

    def do(self, method, path, body=None, **more):
        answer = self.send(method, path, body, **more)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def get(self, path, **query):
        return self.do("GET", path, **query)

    def post(self, path, body=None, **more):
        return self.do("POST", path, body, **more)

    def all_of(self, path, name, **query):
        """A list, page by page."""
        pages = [self.get(path, **query)]
        while pages[-1]["next"]:
            pages.append(self.get(pages[-1]["next"]))
        assert all(len(page[name]) <= query.get("limit", 100) for page in pages)
        return [each for page in pages for each in page[name]]
