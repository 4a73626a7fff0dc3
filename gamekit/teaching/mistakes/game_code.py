"""A game's code as it now stands in its notebook, and where each of its values comes from."""

import ast
import functools
import inspect
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from gamekit.engine.history.reach import Reach
from gamekit.engine.rules import PARAMETERS, Rules
from gamekit.notebook.cells import cells_of
from gamekit.notebook.definitions import defined_by
from gamekit.notebook.trees import (
    Function,
    ancestors,
    definitions_at,
    function_around,
    is_stored,
    last_name,
    nodes_of,
    parent,
    parsed,
    position,
    source_around,
    stores,
)

Node = TypeVar("Node", bound=ast.AST)

# Each gives the same items again.
COPIERS = ("list", "tuple", "set", "sorted", "reversed", "copy")
# Stands for an item of something that is not written out.
UNKNOWN = ast.AST()


class GameCode:
    """Nothing is worked out until it is asked for."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.namespace = rules.namespace

    def definition(self, value: Any) -> Function | None:
        """The code of one of the notebook's functions, though a partial or a decorator holds it."""
        function: Any = value.func if isinstance(value, functools.partial) else value
        function = inspect.unwrap(function) if inspect.isroutine(function) else None
        is_own = getattr(function, "__globals__", None) is self.namespace
        return next(definitions_at(function.__code__), None) if is_own else None

    def used_by(self, values: Iterable[object]) -> list[Function]:
        """The notebook's functions that these are or use, directly or through others."""
        (reach := Reach(self.namespace, self.rules.kept)).explore(values)
        own = (each for each in reach.functions if each.__globals__ is self.namespace)
        return list(dict.fromkeys(node for each in own for node in definitions_at(each.__code__)))

    @functools.cached_property
    def roles(self) -> dict[str, Function]:
        return {role: node for role, rule in self.rules.functions.items() if (node := self.definition(rule))}

    @functools.cached_property
    def functions(self) -> list[Function]:
        return self.used_by(self.rules.functions.values())

    @functools.cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the rules, and of the functions that they use."""
        nodes = (node for function in self.functions for node in sorted(ast.walk(function), key=position))
        return list(filter(parent, nodes))

    @functools.cached_property
    def start_nodes(self) -> set[ast.AST]:
        return {node for each in self.used_by([self.rules.functions.get("start")]) for node in ast.walk(each)}

    @functools.cached_property
    def cells(self) -> list[ast.Module]:
        """Oldest first. For a game that is in no notebook, its files."""
        return [parsed(cell.source) for cell in cells_of(self.namespace).values()] or self._files

    @functools.cached_property
    def mentioned(self) -> set[str]:
        """Every name, attribute and text that the notebook reads anywhere, in this game or not."""
        nodes = (node for tree in self._trees for node in nodes_of(tree) if not is_stored(node))
        names = (node.value if isinstance(node, ast.Constant) else last_name(node) for node in nodes)
        return {name for name in names if isinstance(name, str)}

    def unused_functions(self) -> list[ast.FunctionDef]:
        written = (node for tree in self.cells for node in tree.body if isinstance(node, ast.FunctionDef))
        return [node for node in written if node.name in self.namespace and node.name not in self.mentioned]

    def each(self, kind: type[Node]) -> list[Node]:
        """The game's nodes of one kind, with those of the settings that it uses."""
        return [node for node in self._by_kind[kind] if isinstance(node, kind)]

    def attributes(self, name: str, of: str | None = None) -> list[ast.Attribute]:
        """Each use of an attribute, of anything or only `of` "world", say."""
        return [node for node in self._attributes[name] if of is None or self.given(node.value) == of]

    def world_stores(self) -> list[ast.Attribute]:
        """Each place where one of the world's attributes is set."""
        return [
            node for node in self.each(ast.Attribute) if is_stored(node) and self.given(node.value) == "world"
        ]

    def given(self, node: ast.AST) -> str | None:
        """ "world", "screen", "mouse" or "name", if that value of the kit's is what `node` holds."""
        if last_name(node) in ("world", "screen"):
            return last_name(node)
        found = {
            self._parameters.get(origin)
            for origin in self.origins(node)
            if not (isinstance(origin, ast.Constant) and not origin.value)
        }
        return found.pop() if len(found) == 1 else None

    def origins(self, node: ast.AST) -> list[ast.AST]:
        """The code that may have made the value of `node`: followed back through names, lists and calls.

        All attributes of one name count as one, whatever they belong to. So do a dictionary's keys.
        """
        return list(self._origins(node, set()))

    def items(self, node: ast.AST) -> list[ast.AST]:
        """The origins of the items in a list or the like."""
        return list(self._items(node, set()))

    def callee(self, call: ast.Call) -> Function | None:
        """The notebook's own function that is called here."""
        return self.definition(self.namespace.get(call.func.id)) if isinstance(call.func, ast.Name) else None

    @functools.cached_property
    def _files(self) -> list[ast.Module]:
        return [parsed(source) for source in dict.fromkeys(map(source_around, self.functions))]

    @functools.cached_property
    def _trees(self) -> list[ast.Module]:
        """The cells, after what was run unwatched: before gamekit was imported, or by %run."""
        history = self.namespace.get("_ih", ())
        early = map(parsed, itertools.takewhile(lambda source: "gamekit" not in source, history))
        return [*early, *(tree for tree in self._files if tree not in self.cells), *self.cells]

    @functools.cached_property
    def _settings(self) -> dict[str, list[ast.Name]]:
        """Where each of the notebook's names is set, in the last cell that sets it."""
        return {
            name: [node for node in stores(tree, name) if not function_around(node)]
            for tree in self._trees
            for name in defined_by(source_around(tree))
        }

    @functools.cached_property
    def _by_kind(self) -> dict[type, list[ast.AST]]:
        nodes, seen = list(self.nodes), set()
        for node in nodes:
            if isinstance(node, ast.Name) and node.id not in seen:
                seen.add(node.id)
                for target in self._settings.get(node.id, ()):
                    nodes += ast.walk([target, *ancestors(target)][-2])
        by_kind = defaultdict(list)
        for node in dict.fromkeys(nodes):
            by_kind[type(node)].append(node)
        return by_kind

    @functools.cached_property
    def _attributes(self) -> dict[str, list[ast.Attribute]]:
        by_name = defaultdict(list)
        for node in self.each(ast.Attribute):
            by_name[node.attr].append(node)
        return by_name

    @functools.cached_property
    def _parameters(self) -> dict[ast.AST, str]:
        """What the kit gives to each parameter of a rule, whatever the pupil has called it."""
        return {
            parameter: meaning
            for role, function in self.roles.items()
            if role in PARAMETERS and len(function.args.args) == len(PARAMETERS[role])
            for parameter, meaning in zip(function.args.args, PARAMETERS[role], strict=True)
        }

    def _origins(self, node: ast.AST, seen: set[object]) -> Iterator[ast.AST]:
        if node in seen:
            return
        seen.add(node)
        if is_stored(node):
            yield from self._assigned(node, seen)
        elif isinstance(node, ast.Call) and last_name(node.func) == "choice" and node.args:
            yield from self._items(node.args[0], seen)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "pop":
            yield from self._items(node.func.value, seen)
        elif sources := self._sources(node):
            for source in sources:
                yield from [node] if source is node else self._origins(source, seen)
        elif isinstance(node, ast.Subscript):
            yield from self._items(node.value, seen, of_dict="values")
        else:
            yield node

    def _sources(self, node: ast.AST) -> list[ast.AST]:
        """One step back."""
        match node:
            case ast.Name():
                return self._bindings(node)
            case ast.arg():
                return [node] if node in self._parameters else self._passed_to(node)
            case ast.IfExp():
                return [node.body, node.orelse]
            case ast.BoolOp():
                return [*node.values]
            case ast.Attribute():
                options = [each.value for each in self.each(ast.keyword) if each.arg == node.attr]
                return [*filter(is_stored, self._attributes[node.attr]), *options]
            case ast.Subscript(slice=ast.Constant(value=str(key))):
                entries = [
                    pair for each in self.each(ast.Dict) for pair in zip(each.keys, each.values, strict=True)
                ]
                entries += [(each.slice, each) for each in self.each(ast.Subscript) if is_stored(each)]
                return [value for at, value in entries if isinstance(at, ast.Constant) and at.value == key]
            case ast.Call() if function := self.callee(node):
                returns = (each for each in ast.walk(function) if isinstance(each, ast.Return))
                return [node, *(each.value for each in returns if each.value)]
        return []

    def _bindings(self, name: ast.Name) -> list[ast.AST]:
        settings: list[ast.AST] = [*self._settings.get(name.id, ())]
        for scope in (each for each in ancestors(name) if isinstance(each, Function)):
            inside = list(ast.walk(scope))
            found = [each for each in inside if is_stored(each) and getattr(each, "id", "") == name.id]
            found += [each for each in inside if isinstance(each, ast.arg) and each.arg == name.id]
            if any(isinstance(each, ast.Global) and name.id in each.names for each in inside):
                return found + settings
            if found:
                return found
        return settings

    def _passed_to(self, parameter: ast.arg) -> list[ast.AST]:
        function = parent(parent(parameter))
        if not isinstance(function, ast.FunctionDef) or parameter not in function.args.args:
            return []
        index, owner, defaults = function.args.args.index(parameter), parent(function), function.args.defaults
        name, from_end = function.name, len(function.args.args) - index
        passed: list[ast.AST] = [defaults[-from_end]] if from_end <= len(defaults) else []
        if isinstance(owner, ast.ClassDef):
            index, name = index - 1, owner.name if name == "__init__" else name
        for call in self.each(ast.Call):
            if last_name(call.func) == name and index >= 0:
                passed += call.args[index : index + 1]
                passed += [each.value for each in call.keywords if each.arg == parameter.arg]
        return passed

    def _assigned(self, target: ast.AST, seen: set[object]) -> Iterator[ast.AST]:
        match above := parent(target):
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr() if above.value:
                yield from self._origins(above.value, seen)
            case ast.For() | ast.comprehension():
                yield from self._items(above.iter, seen)
            case ast.Tuple():
                # Each of `x, y = ...` looks at the same right side, so none of it counts as seen.
                for whole in self._assigned(above, set(seen)):
                    parts = getattr(whole, "elts", ())
                    if len(parts) != len(above.elts):
                        yield target
                        continue
                    for each, part in zip(above.elts, parts, strict=True):
                        yield from self._origins(part, seen) if each is target else ()
            case _:
                yield target

    def _items(self, node: ast.AST, seen: set[object], of_dict: str = "keys") -> Iterator[ast.AST]:
        for method in self._attributes["append"]:
            if last_name(method.value) == last_name(node) != "":
                for added in getattr(parent(method), "args", ()):
                    yield from self._origins(added, seen)
        for container in self._origins(node, seen):
            items: list[ast.expr] = []
            match container:
                case ast.List() | ast.Tuple() | ast.Set():
                    items = container.elts
                case ast.Dict():
                    items = [each for each in getattr(container, of_dict) if each]
                case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                    items = [container.elt]
                case ast.BinOp():
                    yield from self._items(container.left, seen)
                    yield from self._items(container.right, seen)
                case ast.Call(args=[copied]) if last_name(container.func) in COPIERS:
                    yield from self._items(copied, seen)
                case _:
                    yield UNKNOWN
            for item in items:
                yield from self._origins(item, seen)
