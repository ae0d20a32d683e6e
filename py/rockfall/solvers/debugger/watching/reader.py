"""Reading a solver's whole tower at every push. That is slow, and most pushes leave the tower as it is."""

from collections import defaultdict, deque
from contextlib import suppress
from copy import copy
from typing import Any

from rockfall.solvers.debugger.watching.layouts import Layout
from rockfall.solvers.debugger.watching.stores import UNREADABLE, Lines

_PLAIN = {int, float, complex, bool, str, bytes, tuple, frozenset}
_NEAR = 200  # rows from the top, within which a long list of rows is watched for a change


class Reader:
    """Reads a tower again only when it has changed. Its lowest row lies `raised` so far in the store, going up."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rows: list[int] | None = None
        self.raised = 0
        self._copy: object = None

    def read(self, store: Any) -> list[int] | None:
        """The upright rows, or None if they can't be read now."""
        watched = self._watched(store)
        if self._copy is not None and type(watched) is type(self._copy) and watched == self._copy:
            return self._rows
        self._rows = self._copy = None
        with suppress(*UNREADABLE):
            if store is not None:
                self._rows, bottom = self._layout.upright(self._layout.store.rows(store))
                self.raised = self._layout.up * bottom
                self._copy = _copy(self._watched(store))
        return self._rows

    def _watched(self, store: Any) -> Any:
        way = self._layout.store
        if not (self._rows and type(store) is list and isinstance(way, Lines) and not way.swapped):
            return store
        top = self._layout.up * (self.raised + len(self._rows)) + len(store) * way.from_end
        return [len(store), *store[max(top - _NEAR, 0) : top + _NEAR]]


def _copy(store: Any) -> object:
    """A copy to tell whether a store has changed, or None if it holds objects that may change by themselves."""
    if type(store) in {set, bytearray, *_PLAIN} - {tuple}:
        return copy(store)
    if type(store) not in (list, deque, dict, defaultdict):
        return None
    kept = copy(store)
    for key, item in store.items() if isinstance(store, dict) else enumerate(store):
        if type(item) in (list, set, bytearray) and _PLAIN.issuperset(map(type, item)):
            kept[key] = item.copy()
        elif type(item) not in _PLAIN:
            return None
    return kept
