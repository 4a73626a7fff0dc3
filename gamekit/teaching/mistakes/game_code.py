"""A game's code as it now stands in its notebook, and where each of its values comes from."""

import ast
import functools
import inspect
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import TypeVar

from gamekit.engine.errors import Place
from gamekit.engine.rules import PARAMETERS, Rules
from gamekit.notebook.cells import cells_of
from gamekit.notebook.definitions import defined_by
from gamekit.notebook.running import file_of_cell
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
    tree_of_file,
)

Node = TypeVar("Node", bound=ast.AST)

# Each gives one of the items of the list that it is given, or that it belongs to.
PICKERS = ("choice", "pop")
# Each gives the same items again.
COPIERS = ("list", "tuple", "set", "sorted", "reversed", "copy")
# Stands for an item of something that is not written out.
UNKNOWN = ast.AST()


class GameCode:
    """Nothing is worked out until it is asked for."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.namespace = rules.namespace
        self._filenames: dict[str, str] = {}

    def tree_of(self, filename: str) -> ast.Module:
        """Notes the file's name too, for `place_of`."""
        tree = tree_of_file(filename)
        self._filenames[source_around(tree)] = filename
        return tree

    def place_of(self, node: ast.AST) -> Place:
        source, function = source_around(node), function_around(node)
        # A cell with no function in it has left no trace of its file's name.
        filename = self._filenames.get(source) or file_of_cell(source)
        return Place(filename, position(node)[0], function.name if function else "<module>")

    def definitions(self, value: object) -> Iterator[Function]:
        """The code of one of the notebook's functions, or of the methods of one of its classes."""
        for each in vars(value).values() if inspect.isclass(value) else [value]:
            # A partial, a bound method, a property and a decorated function each hold a function.
            for holder in ("func", "__func__", "fget", "__wrapped__"):
                if isinstance(each, functools.partial | property) or inspect.isroutine(each):
                    each = getattr(each, holder, each)
            if isinstance(each, FunctionType) and each.__globals__ is self.namespace:
                self.tree_of(each.__code__.co_filename)
                yield from definitions_at(each.__code__)

    @functools.cached_property
    def roles(self) -> dict[str, Function]:
        rules = self.rules.functions.items()
        return {role: node for role, rule in rules for node in self.definitions(rule)}

    @functools.cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the rules, and of the functions that they use."""
        return self._reached_from(self.roles.values())

    @functools.cached_property
    def start_nodes(self) -> set[ast.AST]:
        return set(self._reached_from([self.roles["start"]] if "start" in self.roles else []))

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
        value = self.namespace.get(call.func.id) if isinstance(call.func, ast.Name) else None
        return next(self.definitions(value), None) if isinstance(value, FunctionType) else None

    def _reached_from(self, functions: Iterable[Function]) -> list[ast.AST]:
        reached, seen, nodes = list(dict.fromkeys(functions)), set(), []
        for function in reached:
            for node in sorted(ast.walk(function), key=position):
                if parent(node):
                    nodes.append(node)
                if isinstance(node, ast.Name) and node.id not in seen:
                    seen.add(node.id)
                    value = self.namespace.get(node.id)
                    # An object that was made in a cell brings its methods with it.
                    found = (*self.definitions(value), *self.definitions(type(value)))
                    reached += [each for each in found if each not in reached]
        return nodes

    @functools.cached_property
    def _files(self) -> list[ast.Module]:
        return [parsed(source) for source in dict.fromkeys(map(source_around, self.nodes))]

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
            name: [node for node in stores(tree, name) if self._scope_of(node) is None]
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

    @staticmethod
    def _scope_of(node: ast.AST) -> ast.AST | None:
        return next((each for each in ancestors(node) if isinstance(each, Function)), None)

    def _origins(self, node: ast.AST, seen: set[object]) -> Iterator[ast.AST]:
        if node in seen:
            return
        seen.add(node)
        if is_stored(node):
            yield from self._assigned(node, seen)
        elif isinstance(node, ast.Call) and last_name(node.func) in PICKERS:
            is_method = isinstance(node.func, ast.Attribute) and node.func.attr == "pop"
            for pile in [getattr(node.func, "value", node)] if is_method else node.args[:1]:
                yield from self._items(pile, seen)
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
        for scope in ancestors(name):
            if isinstance(scope, Function):
                inside = list(ast.walk(scope))
                found = [
                    each
                    for each in inside
                    if (is_stored(each) and getattr(each, "id", "") == name.id)
                    or (isinstance(each, ast.arg) and each.arg == name.id)
                ]
                if any(isinstance(each, ast.Global) and name.id in each.names for each in inside):
                    return [*found, *self._settings.get(name.id, ())]
                if found:
                    return found
        return [*self._settings.get(name.id, ())]

    def _passed_to(self, parameter: ast.arg) -> list[ast.AST]:
        function = self._scope_of(parameter)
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
            case (
                ast.Assign(value=value)
                | ast.AnnAssign(value=ast.expr() as value)
                | ast.NamedExpr(value=value)
            ):
                yield from self._origins(value, seen)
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
        for pile in self._origins(node, seen):
            items: list[ast.expr] = []
            match pile:
                case ast.List() | ast.Tuple() | ast.Set():
                    items = pile.elts
                case ast.Dict():
                    items = [each for each in getattr(pile, of_dict) if each]
                case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                    items = [pile.elt]
                case ast.BinOp():
                    yield from self._items(pile.left, seen)
                    yield from self._items(pile.right, seen)
                case ast.Call(args=[copied]) if last_name(pile.func) in COPIERS:
                    yield from self._items(copied, seen)
                case _:
                    yield UNKNOWN
            for item in items:
                yield from self._origins(item, seen)
