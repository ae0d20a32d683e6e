"""A Jupyter notebook as a script."""

import json
import re

from rockfall.errors import InputError

CELL = "# %%"  # the line that starts each cell, as editors write it

_MAGIC = r"(?m)^([ \t]*)(?:%time[ \t]+|(%%?[a-z]|![a-z]))"  # "%time f()", "%%time" or "!pip", but not "% 5" or "!= 5"


def as_script(text: str) -> str:
    """The code cells in order, with their magics as comments. Raises InputError if the text is no notebook."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except ValueError, LookupError, TypeError, RecursionError:
        raise InputError("This is not a Jupyter notebook. Save it again as .ipynb, or paste its code.") from None
    plain = (re.sub(_MAGIC, lambda found: found[1] + (f"pass  # {found[2]}" if found[2] else ""), c) for c in cells)
    return "\n".join(f"{CELL}\n{cell.rstrip()}\n" for cell in plain)
