"""One message, or a mailbox of them, with their attachments."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import MIMEPart
from email.utils import parseaddr
from typing import cast

from ..text.dates import read_date
from .encoding import decode
from .errors import Unreadable
from .html_parts import fragment_parts
from .metadata import Metadata
from .parts import Attachment, Content, Part, Start, Text
from .plain import text_parts
from .typography import tidy

_SEPARATOR = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?:> ?)+(?![\d$€£])", re.MULTILINE)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_SIGNATURE = re.compile(r"application/(?:x-)?(?:pgp|pkcs7)-signature")


def read_eml(data: bytes) -> Content:
    """Read a message. Its subject is the title, and its sender the author."""
    message = message_from_bytes(data, policy=policy.default)
    if not any(name in message for name in ("from", "to", "subject", "date")):
        raise Unreadable("it is no mail message: check that its extension is right")
    name, address = parseaddr(str(message.get("from", "")))
    about = Metadata(
        title=tidy(str(message.get("subject", ""))) or None,
        authors=tuple(filter(None, [tidy(name or address)])),
        published=read_date(str(message.get("date", ""))),
    )
    unread: list[str] = []
    return Content(_parts(message, unread), about, unread)


def read_mbox(data: bytes) -> Content:
    """Read each message of a mailbox. They differ in date and author, so it has neither."""
    messages = _SEPARATOR.split(data)[1:]
    if not messages:
        raise Unreadable("it is no mailbox in mbox format: check that its extension is right")
    unread: list[str] = []

    def parts() -> Iterator[Part]:
        for number, raw in enumerate(messages, 1):
            message = message_from_bytes(_ESCAPED.sub(rb"\1", raw), policy=policy.default)
            yield Start(f"message {number}")
            yield from _parts(message, unread)

    return Content(parts(), unread=unread, is_collection=True)


def _parts(message: MIMEPart, unread: list[str]) -> Iterator[Part]:
    subject = tidy(str(message.get("subject", "")))
    if message.get_content_type() in _ENCRYPTED:
        unread.append(f"the message “{subject}” is encrypted: save it decrypted")
        return
    yield Text(subject, "heading", 1)
    for at, name in enumerate(name for name in ("From", "To", "Cc", "Date") if name in message):
        yield Text(tidy(f"{name}: {message[name]}"), "note", tight=at > 0)
    # The HTML version has the tables, and what was struck out.
    body = message.get_body(("html", "plain"))
    if body is not None and body.get_content_subtype() == "html":
        yield from fragment_parts(_text(body))
    elif body is not None:
        yield from text_parts(_QUOTE_MARKS.sub("", _text(body)))
    yield from _attachments(message, body)


def _text(part: MIMEPart) -> str:
    try:
        return part.get_content() if part.get_content_charset() else decode(_bytes(part))
    except LookupError:
        return decode(_bytes(part))


def _bytes(part: MIMEPart) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _attachments(part: MIMEPart, body: MIMEPart | None) -> Iterator[Attachment]:
    kind, name = part.get_content_type(), tidy(part.get_filename() or "")
    if kind == "message/rfc822":
        yield Attachment(name or "forwarded message", kind, bytes(part.get_content()))
    elif part.is_multipart():
        for child in part.iter_parts():
            yield from _attachments(child, body)
    elif part is not body and (name or part.is_attachment()) and not _SIGNATURE.match(kind):
        is_logo = kind.startswith("image/") and not part.is_attachment()
        if not is_logo:
            yield Attachment(name or "without a name", kind, _bytes(part))
