"""Handing mail over: to an SMTP server or, where none is set, to a local Maildir."""

import mailbox
import smtplib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from email.message import EmailMessage
from pathlib import Path
from typing import Protocol

from app.mail import connections, refusals
from app.mail.login import Login, NoToken
from app.mail.message import as_bytes, envelope
from app.service.mailing.causes import Cause, MailRefused, MailServerDown
from app.service.site import Site
from app.settings import Settings

# A server may scan a mail before it answers, and giving up then would send the mail twice.
_TIMEOUTS_FOR_CONTENT = 4


class Transport(Protocol):
    def send(self, message: EmailMessage) -> None:
        """Hand over a mail for one recipient. Raises `MailRefused` or `MailServerDown`."""

    def connect(self) -> None:
        """Get ready for a mail, without sending one. Raises `MailServerDown`."""


def open_transport(
    settings: Settings, site: Site | None = None
) -> AbstractContextManager[Transport]:
    """Open a transport for one thread. It connects at its first mail, and stays so until closed."""
    if settings.smtp_url is None:
        return nullcontext(_MaildirTransport(settings.maildir))
    return closing(_SmtpTransport(settings.smtp_url.get_secret_value(), site))


class _MaildirTransport:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def send(self, message: EmailMessage) -> None:
        with self._opened() as box:
            box.add(as_bytes(message).replace(b"\r\n", b"\n"))

    def connect(self) -> None:
        with self._opened():
            pass

    @contextmanager
    def _opened(self) -> Iterator[mailbox.Maildir]:
        try:
            # These mails hold sign-in links and hands.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
            for part in ("tmp", "new", "cur"):
                (self._folder / part).mkdir(mode=0o700, exist_ok=True)
            yield mailbox.Maildir(self._folder)
        except (OSError, mailbox.Error) as error:
            words = getattr(error, "strerror", None) or type(error).__name__
            raise MailServerDown(Cause.LOCAL_FOLDER, words) from error


class _SmtpTransport:
    def __init__(self, url: str, site: Site | None) -> None:
        self._url = url
        self._login = Login(url, site)
        self._connection: smtplib.SMTP | None = None

    def send(self, message: EmailMessage) -> None:
        sender, recipient = envelope(message)
        content = as_bytes(message)
        with self._reporting_failure():
            self._deliver(sender, recipient, content)

    def connect(self) -> None:
        self._hang_up()
        with self._reporting_failure():
            self._connect()

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, NoToken, UnicodeError) as error:  # The latter for a malformed host name.
            self._hang_up()
            raise self._diagnose(error) from None

    def close(self) -> None:
        if self._connection:
            with suppress(OSError):
                self._connection.quit()
        self._hang_up()

    def _begin(self, sender: str) -> smtplib.SMTP:
        """Start a mail, and return the connection on which the server has accepted the sender."""
        if self._connection:
            # Servers close idle lines and cap the mails on one. Nothing is sent yet, so
            # starting over cannot double a mail.
            with suppress(OSError):
                if self._connection.mail(sender)[0] == 250:
                    return self._connection
            self._hang_up()
        connection = self._connect()
        code, reply = connection.mail(sender)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, reply, sender)
        return connection

    def _connect(self) -> smtplib.SMTP:
        self._connection = connections.to_smtp(self._url)
        if self._login.user:
            self._login.to_smtp(self._connection)
        return self._connection

    def _deliver(self, sender: str, recipient: str, content: bytes) -> None:
        connection = self._begin(sender)
        code, reply = connection.rcpt(recipient)
        if is_accepted := code in (250, 251):
            code, reply = _send_content(connection, content)
            if code == 250:
                return
        refusal = refusals.of_mail(code, self._quote(reply))
        with suppress(OSError):  # The verdict stands even if the server hangs up after it.
            is_unexplained = not (is_accepted or refusal.cause or recipient == sender)
            if isinstance(refusal, MailRefused) and is_unexplained:
                # On a quiet site there is no other recipient to compare with. Nothing is sent.
                code, reply = connection.rcpt(sender)
                own = refusals.of_mail(code, self._quote(reply))
                refusal.is_also_for_sender = (
                    isinstance(own, MailRefused) and own.gist == refusal.gist
                )
            connection.rset()
        raise refusal

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _diagnose(self, error: Exception) -> MailServerDown:
        if isinstance(error, smtplib.SMTPNotSupportedError):  # STARTTLS, or a login without it.
            return MailServerDown(Cause.TLS, str(error))
        if not isinstance(error, smtplib.SMTPResponseException):
            return refusals.of_connection(error, self._login)
        code, words = error.smtp_code, self._quote(error.smtp_error)
        if isinstance(error, smtplib.SMTPAuthenticationError):
            return MailServerDown(refusals.of_login(words), f"{code} {words}")
        is_sender = isinstance(error, smtplib.SMTPSenderRefused) and code != 421
        return refusals.of_server(code, words, Cause.SENDER if is_sender else Cause.UNREACHABLE)

    def _quote(self, reply: bytes | str) -> str:
        return refusals.shown(self._login.without_secrets(_as_text(reply)))


def _send_content(connection: smtplib.SMTP, content: bytes) -> tuple[int, bytes]:
    if line := connection.sock:
        line.settimeout(_TIMEOUTS_FOR_CONTENT * connections.TIMEOUT_SECONDS)
    try:
        return connection.data(content)
    except smtplib.SMTPDataError as refusal:
        return refusal.smtp_code, _as_text(refusal.smtp_error).encode()
    finally:
        if line := connection.sock:
            line.settimeout(connections.TIMEOUT_SECONDS)


def _as_text(reply: bytes | str) -> str:
    return reply if isinstance(reply, str) else reply.decode(errors="replace")
