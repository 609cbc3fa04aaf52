"""Jinja's lexer and code generator, changed so that templates account for what they do.

Jinja does not document these classes, so its minor version is pinned.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.idtracking import VAR_LOAD_PARAMETER
from jinja2.lexer import Lexer

from dicepress.templating.budget import RunawayError, size_of, spend
from dicepress.templating.syntax_tree import by_line, written_out

LONGEST_SOURCE = 10_000_000  # characters, which leaves room for a picture embedded in an SVG
MOST_TOKENS = 30_000  # names, numbers and signs inside one template's tags

_Token = tuple[int, str, str]  # line, kind, text
_REST_OF_LINE = re.compile(r"[ \t\xa0]*\n")


class TidyLexer(Lexer):
    """A line that holds only {% tags %} and comments leaves nothing behind, not even its end.

    Jinja's own `trim_blocks` would also join a line of prose that ends in a tag to the next.
    """

    def tokeniter(self, source: str, *args: Any, **kwargs: Any) -> Iterator[_Token]:
        if len(source) > LONGEST_SOURCE:
            raise RunawayError(f"is more than {LONGEST_SOURCE:,} characters long")
        every = super().tokeniter(source, *args, **kwargs)
        wanted = (token for token in every if token[1] != "whitespace")
        tokens = list(islice(wanted, MOST_TOKENS + 1))
        if len(tokens) > MOST_TOKENS:
            raise RunawayError(f"has more than {MOST_TOKENS:,} names, numbers and signs")
        blank: list[int] | None = []  # the data on this line, while it is only indentation
        for index, (line, kind, text) in enumerate(tokens):
            if kind == "variable_begin":
                blank = None
            elif kind == "data":
                if index and blank is not None and (end := _REST_OF_LINE.match(text)):
                    for earlier in blank:
                        start, _, indented = tokens[earlier]
                        tokens[earlier] = (start, kind, indented.rstrip(" \t"))
                    tokens[index] = (line + 1, kind, text[end.end() :])
                _, newline, tail = text.rpartition("\n")
                if tail.strip(" \t"):
                    blank = None
                elif newline:
                    blank = [index]
                elif blank is not None:
                    blank.append(index)
        yield from tokens


class AccountingGenerator(CodeGenerator):
    """Writes calls to the environment's accounting methods into the code."""

    goes_on = False  # after a value that cannot be printed, to find the other faults

    def write_commons(self) -> None:
        """Jinja's other names for each function are among the environment's `code_globals`."""
        self.writeline("resolve = context.resolve_or_missing")
        self.writeline("if 0: yield")  # so that it is a generator, even with no output

    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        """Filters and tests are looked up where they are used, which is far less to compile."""

    def visit_Filter(self, node: nodes.Filter, frame: Frame) -> None:
        # Jinja would let a misspelt filter inside an `if` go unnoticed until a setting reached it.
        if node.name not in self.environment.filters:
            self.fail(f"No filter named {node.name!r}.", node.lineno)
        self.filters[node.name] = f"environment.filters[{node.name!r}]"
        super().visit_Filter(node, frame)

    def visit_Test(self, node: nodes.Test, frame: Frame) -> None:
        # A misspelt test inside an `if` fails only when reached: stored projects may hold one.
        missing = f"undefined({f'No test named {node.name!r}.'!r})"
        known = node.name in self.environment.tests
        self.tests[node.name] = f"environment.tests[{node.name!r}]" if known else missing
        super().visit_Test(node, frame)

    def dump_local_context(self, frame: Frame) -> str:
        """Each `include` repeats every variable, so a short template can make enormous code."""
        code = super().dump_local_context(frame)
        spend(len(code) * 20)
        return code

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """One call for each piece: Jinja's own code makes three, and is slower to compile."""
        if frame.require_output_check and self.has_known_extends:
            return
        guard = "if parent_template is None: " * frame.require_output_check
        if frame.buffer:
            for line in by_line(node):
                values = [each for each in line if not isinstance(each, nodes.TemplateData)]
                self.writeline(f"{guard}{frame.buffer}.append(", values[0] if values else node)
                self._filled(line, frame)
                self.write(")")
            return
        for child in node.nodes:
            origin = self.name, child.lineno, isinstance(child, nodes.TemplateData)
            if isinstance(child, nodes.TemplateData):
                self.writeline(
                    f"{guard}yield environment.literal({child.data!r}, {origin!r})", child
                )
                continue
            if self.goes_on:
                self.writeline("try:")
                self.indent()
            self.writeline(f"{guard}yield environment.printed(", child)
            self.visit(child, frame)
            self.write(f", {origin!r})")
            if self.goes_on:
                self.outdent()
                self.writeline("except Exception as fault: environment.on_fault.get()(fault)")

    def _filled(self, pieces: list[nodes.Expr], frame: Frame) -> None:
        """A macro's text needs no origins, since it counts as its caller's. So one call will do."""
        texts = (c.data if isinstance(c, nodes.TemplateData) else None for c in pieces)
        form = "".join("%s" if text is None else text.replace("%", "%%") for text in texts)
        self.write(f"environment.filled({form!r}")
        for child in pieces:
            if not isinstance(child, nodes.TemplateData):
                self.write(", ")
                self.visit(child, frame)
        self.write(")")

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        self.writeline("environment.spend()", node)
        nothing = nodes.TemplateData("", lineno=node.lineno)  # so that every round is charged for
        node.body.insert(0, nodes.Output([nothing], lineno=node.lineno))
        super().visit_For(node, frame)

    def _import_common(self, node: nodes.Import | nodes.FromImport, frame: Frame) -> None:
        # Otherwise Jinja keeps the imported module, which may go stale when a file is edited.
        node.with_context = True
        super()._import_common(node, frame)

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.joined((")
        for part in node.nodes:
            self.visit(part, frame)
            self.write(", ")
        self.write("))")

    def visit_List(self, node: nodes.List, frame: Frame) -> None:
        self._charged(super().visit_List, node, frame)

    def visit_Dict(self, node: nodes.Dict, frame: Frame) -> None:
        self._charged(super().visit_Dict, node, frame)

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        self._charged(super().visit_Compare, node, frame)

    def visit_Tuple(self, node: nodes.Tuple, frame: Frame) -> None:
        self._charged(super().visit_Tuple, node, frame, node.ctx == "load")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        self._charged(super().visit_Getitem, node, frame, isinstance(node.arg, nodes.Slice))

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        if node.ctx == "load" and node.name in ("varargs", "kwargs"):
            self._charged(super().visit_Name, node, frame)
        elif node.ctx == "load" and not _is_parameter(node, frame):
            # Jinja writes this check out in full, which takes twice as long to compile.
            self.write(f"known({frame.symbols.ref(node.name)}, {node.name!r})")
        else:
            super().visit_Name(node, frame)

    def _charged(
        self, visit: Callable[[Any, Frame], None], node: nodes.Expr, frame: Frame, new: bool = True
    ) -> None:
        if not new:
            visit(node, frame)
            return
        with suppress(nodes.Impossible, RunawayError):  # one too large fails when its line is run
            value = written_out(node)  # so its size is measured once, and not each time it is made
            self.write(f"environment.charge_as({size_of(value)}, {value!r})")
            return
        self.write("environment.charge(")
        visit(node, frame)
        self.write(")")


class ProseGenerator(AccountingGenerator):
    goes_on = True


def _is_parameter(node: nodes.Name, frame: Frame) -> bool:
    load = frame.symbols.find_load(frame.symbols.ref(node.name))
    return load is not None and load[0] == VAR_LOAD_PARAMETER
