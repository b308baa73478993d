"""Containers that cannot be changed, and results that are handed out as copies."""

import copy
from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar

from numpy.typing import NDArray

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """A dict that refuses changes. Unlike `MappingProxyType`, it can be hashed and pickled."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("This mapping cannot be changed. Change a copy, made with dict().")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view of the array that cannot be written to."""
    if array.flags.writeable:
        array = array.view()
        array.flags.writeable = False
    return array


class copied_property(Generic[V]):
    """A property that is computed once and copied for each caller, who may then change it."""

    def __init__(self, compute: Callable[[Any], V]) -> None:
        self._compute = compute
        self._key = f"_kept_{compute.__name__}"
        self.__doc__ = compute.__doc__

    def __get__(self, owner: object, _: type | None = None) -> V:
        if owner is None:
            return self  # type: ignore[return-value]
        if self._key not in vars(owner):
            vars(owner)[self._key] = self._compute(owner)
        kept: V = vars(owner)[self._key]
        return copy.copy(kept)
