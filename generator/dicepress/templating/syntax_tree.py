"""A template's syntax tree, made quick for Jinja's code generator to search."""

from typing import Any

from jinja2 import nodes
from jinja2.parser import Parser

_VALUES = frozenset(("name", "integer", "float", "string"))
_ENDS = frozenset(("comma", "colon", "rparen", "rbracket", "variable_end", "block_end"))


class QuickParser(Parser):
    def parse(self) -> nodes.Template:
        template = nodes.Template(self.subparse(), lineno=1)
        _list_names(template)
        return template

    def parse_condexpr(self) -> nodes.Expr:
        """Half of all expressions are a lone value, which need not be tried for every operator."""
        token = self.stream.current
        if token.type in _VALUES and token.value != "not" and self.stream.look().type in _ENDS:
            return self.parse_primary()
        return super().parse_condexpr()


def _list_names(node: nodes.Node) -> None:
    """Jinja walks each expression several times, only to find its names. This lists them once."""
    if isinstance(node, nodes.Expr | nodes.Output):
        vars(node)["iter_child_nodes"] = _names_below(node, []).__iter__
    else:
        for child in node.iter_child_nodes():
            _list_names(child)


def _names_below(node: nodes.Node, found: list[nodes.Node]) -> list[nodes.Node]:
    for name in node.fields:
        field = getattr(node, name)
        for child in field if isinstance(field, list) else (field,):
            if isinstance(child, (nodes.Name, nodes.NSRef)):
                found.append(child)
            elif isinstance(child, nodes.Node):
                _names_below(child, found)
    return found


def by_line(output: nodes.Output) -> list[list[nodes.Expr]]:
    """Its pieces in runs, each with values from only one line, which an error can then name."""
    runs: list[list[nodes.Expr]] = [[]]
    line = None
    for piece in output.nodes:
        if not isinstance(piece, nodes.TemplateData):
            if line not in (None, piece.lineno):
                runs.append([])
            line = piece.lineno
        runs[-1].append(piece)
    return runs


def written_out(node: nodes.Node) -> Any:
    """The value of plain data such as `[[0, -1], "a"]`. Raises `Impossible` for anything else.

    Jinja's own `as_const` would also run operators and filters, which must stay on a budget.
    """
    match node:
        case nodes.Const():
            return node.value
        case nodes.Neg(node=nodes.Const(value=int() | float() as number)):
            return -number
        case nodes.List():
            return [written_out(item) for item in node.items]
        case nodes.Tuple():
            return tuple([written_out(item) for item in node.items])
        case nodes.Dict() if all(isinstance(pair.key, nodes.Const) for pair in node.items):
            return {written_out(pair.key): written_out(pair.value) for pair in node.items}
    raise nodes.Impossible
