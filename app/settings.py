"""What an operator can set, by environment variable or in a `.env` file."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from app.env_file import named_file, read_env_file
from app.mail_rates import MailRate, read_mail_rates
from app.mail_urls import read_mail_url

# An address has 64 characters before the @, and a reply token needs the rest.
_LONGEST_REPLY_NAME = 20
_SQLITE = "sqlite:///"
# Not `urlsplit`: the database driver takes / # ? in a password as they are.
_DATABASE_URL = re.compile(
    r"sqlite:///(?!:memory:).+"
    r"|(postgres|postgresql|postgresql\+psycopg)://"
    r"([^:/]*(:[^@]*)?@)?(\[[^/]+\]|[^/:?@\s]*)(:[0-9]{1,5})?(/[^?@]*)?(\?.*)?"
)
_HOST = r"[\w-]{1,63}(\.[\w-]{1,63})*"
_HOST_AND_PORT = re.compile(rf"({_HOST}\.?|\[[0-9a-fA-F:.]+\])(:[0-9]{{1,5}})?")
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_ADDRESS = rf"[A-Za-z0-9.!#$%&'*+/=^_`{{|}}~-]+@{_HOST}"
_SENDER = re.compile(rf"{_ADDRESS}|.*< *{_ADDRESS} *>")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TURNPOST_",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("turnpost"))
    database_url: SecretStr | None = None
    database_connections: int = Field(default=20, ge=4, le=200)
    base_url: str = "http://127.0.0.1:8000"
    smtp_url: SecretStr | None = None
    mail_from: str = "Turnpost <turnpost@localhost>"
    mail_connections: int = Field(default=3, ge=1, le=20)
    mail_rate: str = ""
    reply_address: str | None = None
    imap_url: SecretStr | None = None
    webhook_hosts: str = ""
    metrics_token: SecretStr | None = None
    game_masters: str = ""
    streams: int = Field(default=500, ge=0, le=20_000)
    sweep_seconds: float = Field(default=5, gt=0, le=3600)
    rate_limits: Literal["on", "off"] = "on"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # Not `dotenv_settings`, which drops a ${...} from a password, even between single quotes.
        return init_settings, env_settings, InitSettingsSource(settings_cls, _from_env_file())

    @property
    def maildir(self) -> Path:
        return self.data_dir / "mail"

    @property
    def longest_silence(self) -> timedelta:
        """The longest time without a heartbeat that does not count as an outage."""
        return timedelta(seconds=2 * self.sweep_seconds + 2)

    @property
    def mail_rates(self) -> list[MailRate]:
        return read_mail_rates(self.mail_rate)

    @property
    def uses_https(self) -> bool:
        return self.base_url.startswith("https:")

    @property
    def path_prefix(self) -> str:
        """The path that the site lives under, such as /spel. Empty if it has the whole host."""
        return "".join(self.base_url.partition("://")[2].partition("/")[1:])

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("base_url")
    @classmethod
    def _check_base_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not _HOST_AND_PORT.fullmatch(parts.netloc):
            raise ValueError("must look like https://games.example.org")
        path = parts.path.rstrip("/")
        if parts.query or parts.fragment or not _PATH.fullmatch(path):
            raise ValueError(
                "may end in a path of only a-z, A-Z, digits and - _ . ~, "
                "as in https://forum.example.org/games"
            )
        return f"{parts.scheme}://{parts.netloc.lower()}{path}"

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _DATABASE_URL.fullmatch(url.get_secret_value()):
            raise ValueError(
                "must look like postgresql://user:password@host:5432/database, "
                "with an @ in the password percent-encoded as %40"
            )
        return url

    @field_validator("mail_from")
    @classmethod
    def _check_mail_from(cls, sender: str) -> str:
        if not _SENDER.fullmatch(sender):
            raise ValueError("must look like name@example.org or Turnpost <name@example.org>")
        return sender

    @field_validator("mail_rate")
    @classmethod
    def _check_mail_rate(cls, text: str) -> str:
        read_mail_rates(text)
        return text

    @field_validator("reply_address")
    @classmethod
    def _check_reply_address(cls, address: str | None) -> str | None:
        if address and not re.fullmatch(
            rf"[A-Za-z0-9._-]{{1,{_LONGEST_REPLY_NAME}}}@{_HOST}", address
        ):
            raise ValueError(
                f"must look like play@example.org, with no + and at most {_LONGEST_REPLY_NAME} "
                "characters before the @"
            )
        return address and address.lower()

    @field_validator("webhook_hosts")
    @classmethod
    def _check_webhook_hosts(cls, hosts: str) -> str:
        listed = (
            host.removeprefix("https://").rstrip("/") for host in hosts.replace(",", " ").split()
        )
        if not all(map(_HOST_AND_PORT.fullmatch, listed)):
            raise ValueError("must list hosts, such as chat.example.org, ntfy.example.org:8443")
        return hosts

    @field_validator("smtp_url")
    @classmethod
    def _check_smtp_url(cls, url: SecretStr | None) -> SecretStr | None:
        return _server_url(url, "smtp", 587)

    @field_validator("imap_url")
    @classmethod
    def _check_imap_url(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url and not info.data.get("reply_address"):
            raise ValueError("needs TURNPOST_REPLY_ADDRESS, the address of that mailbox")
        return _server_url(url, "imap", 143)


def _server_url(url: SecretStr | None, scheme: str, starttls_port: int) -> SecretStr | None:
    if url is None:
        return None
    return SecretStr(read_mail_url(url.get_secret_value().strip(), scheme, starttls_port))


def _from_env_file() -> dict[str, str]:
    values = read_env_file()
    if file := named_file():
        # A relative path means the same, whichever folder a command is run in.
        if "data_dir" in values:
            values["data_dir"] = str(file.parent / Path(values["data_dir"].strip()).expanduser())
        if (url := values.get("database_url", "")).startswith(_SQLITE):
            values["database_url"] = f"{_SQLITE}{file.parent / url.removeprefix(_SQLITE)}"
    return values
