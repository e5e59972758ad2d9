"""The text of a CV's file. No message quotes a library's error, which may quote the file."""

import logging
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from jobmarket.errors import UsageError

if TYPE_CHECKING:
    from docx.blkcntnr import BlockItemContainer
    from docx.document import Document as WordDocument

LARGEST_MEGABYTES = 20
# A scan may still have a page number or a scanner's stamp as text.
FEWEST_WORDS_IN_A_PDF = 8
# Word keeps a document with a password in its old container, not in a zip file.
OLD_WORD_CONTAINER = b"\xd0\xcf\x11\xe0"
LOCKED = "is locked with a password. Save a copy without one"


class CvError(UsageError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"Your CV, {path}, {problem}.")


def read_text(path: Path) -> str:
    if not (reader := READERS.get(path.suffix.lower())):
        raise CvError(path, "is not a .pdf, .docx, .md or .txt file. Save it as one")
    try:
        if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
            raise CvError(path, f"is over {LARGEST_MEGABYTES} MB. Save it without its pictures")
        # PDFs write "Airflow" and "Snowflake" with a ligature.
        return normalize("NFKC", reader(path))
    except CvError:
        raise
    except FileNotFoundError:
        raise CvError(path, "does not exist. Mend `cv` under [profile]") from None
    except OSError as error:
        raise CvError(path, f"cannot be opened: {error.strerror}") from None
    except Exception:  # The parsers raise nearly anything on a damaged file.
        raise CvError(path, f"is damaged, or no real {path.suffix} file. Save it again") from None


def _pdf(path: Path) -> str:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    # Its warnings quote the file.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        text = "\n".join(page.extract_text() for page in PdfReader(path).pages)
    except FileNotDecryptedError:
        raise CvError(path, LOCKED) from None
    if len(text.split()) < FEWEST_WORDS_IN_A_PDF:
        raise CvError(path, "has no text to read, as in a scan. Export it from the program that wrote it")
    return text


def _docx(path: Path) -> str:
    from docx import Document

    content = path.read_bytes()
    if content.startswith(OLD_WORD_CONTAINER):
        raise CvError(path, f"{LOCKED}, as .docx")
    document = Document(BytesIO(content))
    # Templates keep their sidebars in text boxes, and some their sections in content controls.
    boxed = document.element.xpath("//w:txbxContent//w:p | //w:sdtContent//w:p")
    return "\n".join([*_lines(document), *(paragraph.text for paragraph in boxed)])


def _lines(container: "WordDocument | BlockItemContainer") -> Iterator[str]:
    from docx.table import Table

    for block in container.iter_inner_content():
        if isinstance(block, Table):
            yield from (line for row in block.rows for cell in row.cells for line in _lines(cell))
        else:
            yield block.text


def _plain(path: Path) -> str:
    import chardet

    content = path.read_bytes()
    return content.decode(chardet.detect(content)["encoding"] or "utf-8")


READERS: dict[str, Callable[[Path], str]] = {
    ".pdf": _pdf,
    ".docx": _docx,
    **dict.fromkeys((".md", ".markdown", ".txt", ""), _plain),
}
