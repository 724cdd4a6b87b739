"""A cache of limited size, which this process's threads may share."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class RecentlyUsed(Generic[T]):
    """Keeps values up to a total weight. Those that were used longest ago make room."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._weight = capacity, 0
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: Hashable, value: T, weight: int) -> None:
        with self._lock:
            if key in self._kept:
                self._weight -= self._kept.pop(key)[1]
            if weight > self._capacity:
                return
            self._kept[key] = value, weight
            self._weight += weight
            while self._weight > self._capacity:
                _key, (_value, freed) = self._kept.popitem(last=False)
                self._weight -= freed
