"""A file's statements, named so that the names outlast edits to other lines."""

import ast
from typing import NamedTuple

# The `function` of a statement that runs when its module is imported.
NO_FUNCTION = ""


class Statement(NamedTuple):
    """A simple statement, or the head of a compound one."""

    function: str
    first_line: str
    # The names that it defines.
    names: tuple[str, ...]


def statements_by_line(source):
    """Return the statement that each line of this source is part of, by line number."""
    text, found = source.splitlines(), {}

    def visit(node, function, prefix):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            statement = Statement(function, text[node.lineno - 1].strip(), _defined_by(node))
            found.update(dict.fromkeys(range(first, node.end_lineno + 1), statement))
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            prefix += f".{node.name}"
            function = prefix if isinstance(node, ast.FunctionDef) else function
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                visit(child, function, prefix)

    visit(ast.parse(source), NO_FUNCTION, "")
    return found


def _defined_by(node):
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return (name,)
        case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
            return tuple(each.id for each in ast.walk(target) if isinstance(each, ast.Name))
    return ()
