"""Links built straight from docs/links.md, so that tests can put anything behind a true check."""

import string
from zlib import crc32

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase


def base62(number):
    return base62(number // 62) + DIGITS[number % 62] if number else ""


def field(number):
    return DIGITS[len(base62(number))] + base62(number)


def sealed(body, version=1):
    return f"#v{version}{base62(len(body)):0>3}{base62(crc32(body.encode())):0>6}{body}"
