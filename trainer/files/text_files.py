"""Read a small text file that a person wrote, or say why it cannot be read."""

from pathlib import Path

from trainer.core.errors import BadInput

_OTHER_FORMATS = (b"PK\x03\x04", b"%PDF", b"{\\rtf")  # spreadsheets and documents


def read_text(path: Path, most_bytes: int, longest_line: int, how_to_save: str) -> str:
    """The text. Bytes that are not UTF-8 stay as surrogates, harmless in a comment."""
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
        raise BadInput(f"{path} is not plain UTF-8 text. {how_to_save}")
    if len(content) > most_bytes:
        raise BadInput(f"{path} is over the limit of {most_bytes // 1000:,} kB. Is it the right file?")
    text = content.decode("utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > longest_line:
            raise line_error(
                path, number, f"It is over the limit of {longest_line:,} characters. Shorten it."
            )
    return text


def line_error(path: Path, number: int, problem: str) -> BadInput:
    return BadInput(f"{path}, line {number}: {problem}")
