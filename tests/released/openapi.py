"""What a client of one OpenAPI document would miss in another. Schemas' names do not count."""

from math import inf

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def operations(document):
    """By method and path, with every reference filled in."""
    return {
        f"{method.upper()} {path}": _inlined(operation, document)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def _inlined(part, document):
    if isinstance(part, list):
        return [_inlined(each, document) for each in part]
    if not isinstance(part, dict):
        return part
    target = {}
    if "$ref" in part:
        target = document
        for step in part["$ref"].split("/")[1:]:
            target = target[step]
    own = {key: _inlined(value, document) for key, value in part.items() if key != "$ref"}
    return _inlined(target, document) | own if target else own


def lost_in_request(then, now):
    if now.get("security") and not then.get("security"):
        yield "needs a token"
    yield from _refused(_parameters(then), _parameters(now), "parameters")
    old, new = then.get("requestBody", {}), now.get("requestBody", {})
    if new.get("required") and not old.get("required"):
        yield "needs a body"
    yield from _in_content(old, new, _refused, "body")


def lost_in_response(then, now):
    for status, response in then["responses"].items():
        if status in now["responses"]:
            yield from _in_content(response, now["responses"][status], _missing, status)
        else:
            yield f"{status} is gone"


def _parameters(operation):
    """As the schema of one object."""
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _in_content(then, now, compare, at):
    for media, content in then.get("content", {}).items():
        if media in now.get("content", {}):
            yield from compare(
                content.get("schema", {}), now["content"][media].get("schema", {}), at
            )
        else:
            yield f"{at} is no longer {media}"


def _forms(schema):
    """Its alternatives, each with one type and, of an enumeration, one value."""
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return [form for branch in branches for form in _forms(branch)]
    if isinstance(schema.get("type"), list):
        return [form for kind in schema["type"] for form in _forms(schema | {"type": kind})]
    if "enum" in schema:
        return [schema | {"const": value} for value in schema["enum"]]
    return [schema]


def _holds(wide, narrow):
    kinds = (None, narrow.get("type"), "number" if narrow.get("type") == "integer" else None)
    return wide.get("type") in kinds


def _parts(then, now, compare, at):
    for name, field in then.get("properties", {}).items():
        if name in now.get("properties", {}):
            yield from compare(field, now["properties"][name], f"{at}.{name}")
        else:
            yield f"{at}.{name} is gone"
    for key in ("items", "additionalProperties"):
        if isinstance(then.get(key), dict) and isinstance(now.get(key), dict):
            yield from compare(then[key], now[key], f"{at}[]")


def _refused(then, now, at):
    """What could be sent and no longer can."""
    for old in _forms(then):
        fitting = [
            list(_tightened(old, new, at))
            for new in _forms(now)
            if _holds(new, old) and new.get("const", old.get("const")) == old.get("const")
        ]
        yield from min(fitting, key=len, default=[f"{at} refuses {_name(old)}"])


def _tightened(old, new, at):
    for name in sorted({*new.get("required", [])} - {*old.get("required", [])}):
        yield f"{at}.{name} is required"
    if new.get("exclusiveMinimum", inf) < old.get("minimum", -inf):
        old = old | {"exclusiveMinimum": old["minimum"]}  # The same bound, and now lower.
    for key in (*_FLOORS, *_CEILINGS, "pattern"):
        if key in new and new[key] != old.get(key):
            is_bound = key in old and key != "pattern"
            if not is_bound or (new[key] > old[key]) == (key in _FLOORS):
                yield f"{at} has the {key} {new[key]}"
    yield from _parts(old, new, _refused, at)


def _missing(then, now, at):
    """What could be read and no longer can."""
    for new in _forms(now):
        fitting = [list(_loosened(old, new, at)) for old in _forms(then) if _holds(old, new)]
        yield from min(fitting, key=len, default=[f"{at} can be {_name(new)}"])


def _loosened(old, new, at):
    for name in sorted({*old.get("required", [])} - {*new.get("required", [])}):
        if name in new.get("properties", {}):
            yield f"{at}.{name} can be absent"
    yield from _parts(old, new, _missing, at)


def _name(form):
    return form.get("const", form.get("type", "anything"))
