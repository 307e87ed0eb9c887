"""Read a small text file that a person wrote, or say why it cannot be read."""

from pathlib import Path

from trainer.core.errors import BadInput

_OTHER_FORMATS = (b"PK\x03\x04", b"%PDF", b"{\\rtf")  # spreadsheets and documents
_SAVE_AGAIN = 'Save it again as plain text in UTF-8, or from a spreadsheet as "CSV UTF-8".'


def read_text(path: Path, most_bytes: int) -> str:
    """Bytes that are not UTF-8 are kept as surrogates: in a title or a comment they do no harm."""
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise BadInput(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read: {error.strerror}. Give a text file that you can open."
        ) from None
    if b"\0" in content or content.startswith(_OTHER_FORMATS):
        raise BadInput(f"{path} is not plain UTF-8 text. {_SAVE_AGAIN}")
    if len(content) > most_bytes:
        raise BadInput(f"{path} is over the limit of {most_bytes // 1000:,} kB. Is it the right file?")
    return content.decode("utf-8-sig", errors="surrogateescape")


def at_line(path: Path, number: int, problem: str) -> str:
    return f"{path}, line {number}: {problem}"
