"""Ids that cannot be guessed, and that survive being lower-cased or read aloud."""

import base64
import re
import secrets


def new_id() -> str:
    return id_from(secrets.token_bytes(10))


def id_from(random: bytes) -> str:
    return base64.b32encode(random[:10]).decode().lower()


def is_id(text: str) -> bool:
    return re.fullmatch(r"[a-z2-7]{16}", text) is not None
