"""A dictionary that forgets what was used longest ago, so that memory stays flat."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, size: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._room = size
        self._weigh = weigh
        self._items: OrderedDict[K, V] = OrderedDict()

    def get(self, key: K) -> V | None:
        if key in self._items:
            self._items.move_to_end(key)
        return self._items.get(key)

    def put(self, key: K, value: V) -> None:
        self.drop(key)
        self._items[key] = value
        self._room -= self._weigh(value)
        while self._room < 0:
            self.drop(next(iter(self._items)))

    def drop(self, key: K) -> None:
        if key in self._items:
            self._room += self._weigh(self._items.pop(key))
