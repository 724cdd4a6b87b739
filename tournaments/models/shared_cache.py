"""Values that this process's threads share."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class _Slot(Generic[T]):
    def __init__(self) -> None:
        self.lock = Lock()
        self.stamped: tuple[Any, T] | None = None
        self.weight = 0


class SharedCache(Generic[T]):
    """One value under each key, computed once however many ask at the same moment. The least used make room."""

    def __init__(self, capacity: int, weigh: Callable[[T], int] = lambda _value: 1) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def derived(self, key: Hashable, source: object, compute: Callable[[], T]) -> T:
        """The value that was computed from an equal source."""
        return self.get(key, lambda stamp: bool(stamp == source), lambda: (source, compute()))

    def get(self, key: Hashable, will_do: Callable[[Any], bool], compute: Callable[[], tuple[Any, T]]) -> T:
        """`compute` gives a stamp and a value; `will_do` says by its stamp whether a kept value may be used."""
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.lock:
            if slot.stamped is None or not will_do(slot.stamped[0]):
                try:
                    slot.stamped = compute()
                finally:
                    self._account_for(key, slot)
            return slot.stamped[1]

    def _account_for(self, key: Hashable, slot: _Slot[T]) -> None:
        with self._lock:
            if self._slots.get(key) is not slot:
                return
            if slot.stamped is None:
                del self._slots[key]
                return
            weight = self._weigh(slot.stamped[1])
            self._weight += weight - slot.weight
            slot.weight = weight
            while self._weight > self._capacity:
                self._weight -= self._slots.popitem(last=False)[1].weight
