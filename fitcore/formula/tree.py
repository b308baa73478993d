"""The expression tree, and the loop that every pass over it uses."""

import threading
from collections.abc import Callable, Mapping
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

FUNCTIONS = (
    *("exp", "ln", "log10", "log2", "sqrt", "abs", "erf", "erfc"),
    *("sin", "cos", "tan", "asin", "acos", "atan"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
)
# Each is 1 where it holds and 0 where it does not.
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Node:
    """A number, a name, `pi`, or an operation on `args`.

    The operations are `+ - * / ^ neg`, the `FUNCTIONS` of one value, `min` and `max` of two, the
    `COMPARISONS`, and `if` of a condition, its value where that holds and its value elsewhere.

    Build nodes with `number`, `symbol` and `apply`. Equal trees are then one object, so they
    compare and hash at no cost and a repeated part is evaluated once.
    """

    __slots__ = ("__weakref__", "args", "name", "names", "op", "value")

    def __init__(self, op: str, args: tuple["Node", ...], value: float, name: str) -> None:
        self.op = op
        self.args = args
        self.value = value
        self.name = name
        own = frozenset([name] if op == "name" else [])
        self.names: frozenset[str] = own.union(*(arg.names for arg in args))

    def __reduce__(self) -> tuple[object, ...]:
        return _intern, (self.op, self.args, self.value, self.name)

    def __repr__(self) -> str:
        if self.op == "number":
            return repr(self.value)
        return self.name or f"({' '.join([self.op, *map(repr, self.args)])})"


_nodes: WeakValueDictionary[tuple[object, ...], Node] = WeakValueDictionary()
_lock = threading.Lock()


def _intern(op: str, args: tuple[Node, ...] = (), value: float = 0.0, name: str = "") -> Node:
    key = (op, args, value, name)
    with _lock:
        node = _nodes.get(key)
        if node is None:
            node = _nodes[key] = Node(op, args, value, name)
        return node


def number(value: float) -> Node:
    return _intern("number", value=float(value) + 0.0)


def symbol(name: str) -> Node:
    return _intern("name", name=name)


def apply(op: str, *args: Node) -> Node:
    return _intern(op, args)


ZERO, ONE, TWO, PI = number(0), number(1), number(2), apply("pi")


def walk(*roots: Node) -> list[Node]:
    """Each distinct node once, left to right and operands first.

    It uses no recursion, because a long sum is a deep tree.
    """
    done: dict[Node, None] = {}
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        node, ready = stack.pop()
        if ready or not node.args:
            done[node] = None
        elif node not in done:
            stack.append((node, True))
            stack.extend([(arg, False) for arg in reversed(node.args)])
    return list(done)


def fold(tree: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Work upwards, giving `combine` each node and the results for its operands."""
    results: dict[Node, T] = {}
    for node in walk(tree):
        results[node] = combine(node, [results[arg] for arg in node.args])
    return results[tree]


def names(tree: Node) -> tuple[str, ...]:
    """The names in the tree, in the order in which they are first written."""
    return tuple(node.name for node in walk(tree) if node.op == "name")


def replace(tree: Node, parts: Mapping[Node, Node]) -> Node:
    """The tree with other nodes in the place of some."""
    return fold(tree, lambda n, args: parts.get(n) or (apply(n.op, *args) if args else n))


def substitute(tree: Node, values: Mapping[str, float | Node]) -> Node:
    """The tree with numbers or other trees in the place of names."""
    parts = {symbol(k): v if isinstance(v, Node) else number(v) for k, v in values.items()}
    return replace(tree, parts) if parts else tree


def terms(tree: Node) -> list[Node]:
    """What the tree adds up, without signs."""
    found, stack = [], [tree]
    while stack:
        node = stack.pop()
        if node.op in ("+", "-", "neg"):
            stack.extend(reversed(node.args))
        else:
            found.append(node)
    return found
