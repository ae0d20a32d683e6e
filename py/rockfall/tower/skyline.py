"""The column heights after any simulated rock, without going over all the rocks each time."""

from collections.abc import Sequence

from rockfall.simulation.landing import Landing

_STRIDE = 64  # rocks between the column heights that are saved


class Skyline:
    """How high the rocks after rock `first` reach in each column; 0 where none of them does."""

    def __init__(self, landings: Sequence[Landing], heights: Sequence[int], width: int, first: int) -> None:
        self._landings = landings
        self._heights = heights
        self._first = first
        self._saved = [[0] * width]

    def after(self, rock: int) -> list[int]:
        """The column heights once that rock rests."""
        strides = (rock - self._first) // _STRIDE
        while (known := len(self._saved)) <= strides:
            self._saved.append(self._raised(known - 1, self._first + known * _STRIDE))
        return self._raised(strides, rock)

    def _raised(self, strides: int, last: int) -> list[int]:
        columns = self._saved[strides].copy()
        first = self._first + strides * _STRIDE
        for rock, top in zip(self._landings[first:last], self._heights[first:last], strict=True):
            rock.shape.raise_columns(columns, rock.x, top - rock.depth)
        return columns
