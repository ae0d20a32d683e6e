"""Bytes to text, for every file that Rockfall reads."""

import json

from rockfall.errors import InputError

MAX_BYTES = 8_000_000


def check_size(size: int) -> None:
    """Refuse an input of `size` bytes or characters if that is past the limit."""
    if size > MAX_BYTES:
        raise InputError(f"The input is larger than the limit of {MAX_BYTES // 10**6} MB.")


def decode(data: bytes) -> str:
    """Decode UTF-8 or UTF-16. A bad byte becomes U+FFFD, so that readers can say where it is.

    A picture, an archive or another binary file raises InputError.
    """
    check_size(len(data))
    text = data.decode(json.detect_encoding(data), errors="replace")
    if "\0" in text or 3 * text.count("\ufffd") > len(text):
        raise InputError("This file is not text. Give a plain text file, not a picture, a document or an archive.")
    return text
