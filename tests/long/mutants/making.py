"""The mutants of a file.

The changes are mutmut's. Its own walk passes over properties and its runner over constants, of
which the game has many, so the tree is walked here.
"""

import difflib
import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

# Such as `Cards = tuple[Card, ...]`. Only a type's name is in CamelCase.
_TYPE_ALIAS = re.compile(r"_?[A-Z][a-z]\w* = ")


class Mutant(NamedTuple):
    """One change to one file."""

    # It stays the same while other lines are edited.
    name: str
    path: Path
    # A test can notice the change only if it runs one of these.
    lines: range
    module: cst.Module
    before: cst.CSTNode
    after: cst.CSTNode

    def source(self):
        """The whole file, with the change."""
        return self.module.deep_replace(self.before, self.after).code

    def diff(self):
        old, new = self.module.code.splitlines(), self.source().splitlines()
        changes = difflib.unified_diff(old, new, n=0, lineterm="")
        return "\n".join(line for line in changes if not line.startswith(("---", "+++", "@@")))


def mutants_of(root, path):
    """Every mutant of the file at `path`, which is relative to `root`."""
    wrapper = MetadataWrapper(cst.parse_module((root / path).read_text("utf-8")))
    module, positions = wrapper.module, wrapper.resolve(PositionProvider)
    text, seen = module.code.splitlines(), Counter()
    for node, statement in _nodes(module, module):
        for changed in _changes(node):
            start, end = positions[statement].start, positions[statement].end
            what = (path.as_posix(), text[start.line - 1], module.code_for_node(changed))
            seen[what] += 1
            name = hashlib.sha256(repr((what, seen[what])).encode()).hexdigest()[:8]
            yield Mutant(name, path, range(start.line, end.line + 1), module, node, changed)


def _nodes(module, parent, statement=None):
    """Each node but those of types, with the simple statement that it is in, or else itself."""
    for node in parent.children:
        if not _is_a_type(module, node):
            around = node if isinstance(node, cst.SimpleStatementLine) else statement
            yield node, around or node
            yield from _nodes(module, node, around)


def _is_a_type(module, node):
    if isinstance(node, cst.Assign):
        return bool(_TYPE_ALIAS.match(module.code_for_node(node)))
    return isinstance(node, cst.Annotation)


def _changes(node):
    # `len(None)` and the like always raise, so they would only flatter the tests.
    match node:
        case cst.Call(func=cst.Name("len" | "isinstance")):
            return
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from operator(node)
