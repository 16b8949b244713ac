"""Builders of small files."""

import hashlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from docx import Document

from graphresearcher.agents.documents.files import read_file
from graphresearcher.agents.documents.passages import passages_of

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(*pages, info=None, encrypted=False, drawn=b"", fields=()):
    """Return a PDF. A page is a list of lines: a text, "" for a gap, or (text, x, y, size).

    `drawn` is more content for each page, and `fields` are the dictionaries of a form's fields.
    """
    widgets = b" ".join(b"%d 0 R" % (6 + 2 * len(pages) + n) for n in range(len(fields)))
    form = b"/AcroForm << /Fields [%s] >>" % widgets if fields else b""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s >>" % form,
        b"<< /Type /Pages /Count %d /Kids [%s] >>"
        % (len(pages), b" ".join(b"%d 0 R" % (6 + 2 * n) for n in range(len(pages)))),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        b"<< %s >>"
        % b" ".join(b"/%s %s" % (k.encode(), _string(v)) for k, v in (info or {}).items()),
        # No password gives these digests, so a reader that tries the empty one is refused.
        b"<< /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>"
        % ((hashlib.sha256(b"lock").hexdigest().encode(),) * 2),
    ]
    for number, page in enumerate(pages):
        placed = [
            (line, 72, 720 - 14 * row, 11) if isinstance(line, str) else line
            for row, line in enumerate(page)
        ]
        stream = drawn + b"\n".join(
            b"BT /F %d Tf %d %d Td %s Tj ET" % (size, x, y, _string(text))
            for text, x, y, size in placed
            if text
        )
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R "
            b"/Resources << /Font << /F 3 0 R >> >> /Annots [%s] >>" % (7 + 2 * number, widgets),
            b"<< /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    objects += [b"<< /Type /Annot /Subtype /Widget %s >>" % field for field in fields]
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    lock = b"/Encrypt 5 0 R /ID [(a) (a)]" if encrypted else b""
    size = len(objects) + 1
    trailer = b"trailer << /Size %d /Root 1 0 R /Info 4 0 R %s >>" % (size, lock)
    return data + b"xref\n0 %d\n%s%s\nstartxref\n%d\n%%%%EOF\n" % (size, table, trailer, len(data))


def _string(text):
    return b"<%s>" % text.encode("cp1252").hex().encode()


def docx(*blocks, **properties):
    """Return a docx file as python-docx saves it. A block is a paragraph, or a list of rows."""
    document = Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(0, len(block[0]))
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    for name, value in properties.items():
        setattr(document.core_properties, name, value)
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def raw_docx(body, parts=None):
    """Return a docx file with this XML as its body, and other parts by name."""
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f'<document xmlns="{WORD}"><body>{body}</body></document>'
        )
        for name, content in (parts or {}).items():
            archive.writestr(name, content)
    return saved.getvalue()


def read_saved(name, data):
    """Save text or bytes in the test's working folder, and read the file."""
    path = Path(name)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_file(path)


def lines(page):
    """Return a page's paragraphs."""
    return [line for line in page.text.split("\n") if line]


def said(page):
    """Return what a page asserts."""
    return [passage.text for passage in passages_of(page)]


def zipped(parts):
    """Return a zip file with these parts, by name."""
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def saved_bytes(document):
    """Return the file that a workbook, presentation or document saves."""
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()
