"""The Jinja environment: what a template can reach, and how its values are escaped."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cached_property
from types import BuiltinMethodType, MappingProxyType, MethodType
from typing import Any, ClassVar, NoReturn

from jinja2 import StrictUndefined, Template, Undefined, nodes, runtime
from jinja2.environment import TemplateModule
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment, safe_range
from jinja2.utils import Namespace, missing
from markupsafe import Markup, escape

from dicepress.errors import unknown
from dicepress.templating import budget, filters, guards
from dicepress.templating.compiler import AccountingGenerator, ProseGenerator, TidyLexer
from dicepress.templating.syntax_tree import QuickParser

_PLAIN_DATA = (str, int, float, Fraction, list, tuple, Mapping)
_TABLES = (dict, MappingProxyType)
_METHODS = (BuiltinMethodType, MethodType)
_JINJA_OBJECTS = (Namespace, LoopContext, TemplateModule)
_MARKDOWN_SIGNS = re.compile(
    r"[\\`*\[\]<>&|~^{$]|(?<![^\W_])_|_(?![^\W_])|^[#=:!]|^[-+](?!\d)|(?<=\d)[.)](?=\s)|!$|#$"
    r"|=(?==)|:(?=[\w+-]*:)"
)


def _escape_markdown(text: str) -> Markup:
    return Markup(_MARKDOWN_SIGNS.sub(r"\\\g<0>", text.replace("\n", " ")))


_ESCAPES: dict[str, Callable[[str], str]] = {
    "svg": escape,
    "markdown": _escape_markdown,
    "none": str,
}


class _Missing(StrictUndefined):
    """A name that does not exist. Using it is an error that offers the nearest one."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        owner = self._undefined_obj
        if not self._undefined_hint and isinstance(owner, dict):
            return unknown("value", str(self._undefined_name), map(str, owner)).problem
        if isinstance(owner, TemplateModule):
            macros = (name for name in vars(owner) if not name.startswith("_"))
            return unknown("macro", str(self._undefined_name), macros).problem
        return super()._undefined_message

    def __repr__(self) -> NoReturn:  # inside a printed list, it would pass unnoticed
        self._fail_with_undefined_error()


class _Namespace(Namespace):
    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        super().__init__(_dict(*args, **kwargs))

    def __repr__(self) -> str:  # its contents are not measured, so they must never be printed
        return "namespace"


class Sandbox(SandboxedEnvironment):
    code_generator_class = AccountingGenerator
    intercepted_binops = frozenset(("+", "-", "*", "/", "**", "%"))
    spend = staticmethod(budget.spend)
    charge = staticmethod(budget.charge)
    charge_as = staticmethod(budget.charge_as)
    on_fault: ClassVar[ContextVar[Callable[[Exception], None]]] = ContextVar("on_fault")

    def __init__(self, escaping: str, loader: Any) -> None:
        super().__init__(
            loader=loader,
            autoescape=escaping != "none",
            undefined=_Missing,
            keep_trailing_newline=True,
            optimized=False,
            cache_size=0,
        )
        self._escape = _ESCAPES[escaping]
        if escaping == "markdown":
            self.code_generator_class = ProseGenerator
        allowed = {name: self.filters[name] for name in guards.FILTERS} | filters.FILTERS
        allowed |= {"join": self._join, "listing": self._listing}
        self.filters = {name: guards.guarded(name, each) for name, each in allowed.items()}
        self.tests: dict[str, Any] = dict(self.tests)
        for name in ("odd", "even", "divisibleby"):
            self.tests[name] = guards.guarded(name, self.tests[name])
        self.globals = {"range": safe_range, "dict": _dict, "namespace": _Namespace}
        self.globals |= filters.FUNCTIONS

    @cached_property
    def lexer(self) -> TidyLexer:
        return TidyLexer(self)

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return QuickParser(self, source, name, filename).parse()

    def template_from(self, source: str, file: str | None) -> Template:
        """Jinja's code opens by importing the same names each time, so they are given instead."""
        code = self.compile(source, file, file, raw=True)
        namespace = self.code_globals | {"__file__": file or "<template>"}
        exec(compile(code[code.index("\n") :], file or "<template>", "exec"), namespace)
        return Template.from_module_dict(self, namespace, self.globals)

    @cached_property
    def code_globals(self) -> dict[str, Any]:
        """The names that a template's Python code uses. The template itself cannot see them."""
        own = {"environment": self, "undefined": self.undefined, "concat": self.concat}
        jinjas = {name: getattr(runtime, name) for name in runtime.exported}
        return jinjas | own | {"known": _known, "cond_expr_undefined": Undefined}

    @staticmethod
    def literal(text: str, origin: budget.Origin | None = None) -> str:
        """Charges for a piece of output, and notes where it comes from."""
        current = budget.current.get()
        current.origin = origin or current.origin
        current.spend(budget.ITEM + len(text))
        return text

    def printed(self, value: Any, origin: budget.Origin | None = None) -> str:
        if type(value) is float or (type(value) is int and value >= 0):  # nothing to escape
            text = str(value)
        else:
            text = value if type(value) is Markup else self._escaped(_as_text(value))
        current = budget.current.get()  # as `literal` does, without the cost of calling it
        current.origin = origin or current.origin
        current.spend(budget.ITEM + len(text))
        return text

    def filled(self, form: str, *values: Any) -> str:
        """Prints values into a macro's own text. Most are numbers, which are charged together."""
        texts, size = [], budget.ITEM + len(form)
        for value in values:
            if type(value) is float or (type(value) is int and value >= 0):
                texts.append(text := str(value))
                size += budget.ITEM + len(text)
            else:
                texts.append(self.printed(value))
        budget.current.get().spend(size)
        budget.check_size(sum(map(len, texts)))
        return form % tuple(texts)

    @staticmethod
    def concat(pieces: Iterable[str]) -> str:
        """Join what a macro or block wrote."""
        pieces = list(pieces)
        budget.check_size(sum(map(len, pieces)))
        return "".join(pieces)

    def joined(self, parts: Iterable[Any]) -> str:
        """Concatenates values. If any is markup the result is too, and the others are escaped."""
        texts, size = [], 0
        for part in parts:
            texts.append(_as_text(part))
            size += len(texts[-1])
            budget.check_size(size)
        budget.spend(size)
        if self.autoescape and any(isinstance(text, Markup) for text in texts):
            return Markup("".join([self._escaped(text) for text in texts]))
        return "".join(texts)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Keys come before methods, since a setting may be called `values`.
        if isinstance(obj, _TABLES) and attribute in obj:
            return obj[attribute]
        if type(obj) is TemplateModule and attribute in vars(obj) and attribute[0] != "_":
            return vars(obj)[attribute]  # an imported macro, which needs no further checks
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        budget.spend()
        return super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, _PLAIN_DATA):
            return attr in guards.METHODS or attr in getattr(obj, "_fields", ())
        # Any other object, even a partial function, might lead on to the disk.
        return (is_dataclass(obj) or isinstance(obj, _JINJA_OBJECTS)) and not attr.startswith("_")

    def wrap_str_format(self, value: Any) -> None:
        """`call` checks formats instead, and lets none look inside its values."""

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        budget.spend(budget.ITEM * (len(args) + len(kwargs)))
        if type(function) is Macro:  # Jinja would take longer to find out how to call it
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
            return function(context.eval_ctx, *args, **kwargs)
        if isinstance(function, _METHODS) and isinstance(function.__self__, str):
            given = {key: value for key, value in kwargs.items() if not key.startswith("_")}
            guards.check_method(function.__self__, function.__name__, args, given)
            return budget.charge(function(*args, **given))
        return super().call(context, function, *args, **kwargs)

    def call_test(self, *args: Any, **kwargs: Any) -> Any:
        budget.spend()
        return super().call_test(*args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is float or (type(right) is float and type(left) is int):
            return self.binop_table[operator](left, right)
        if type(left) is int and type(right) is int and operator != "**":  # none can run away
            return budget.charge(self.binop_table[operator](left, right))
        if operator == "+" and isinstance(left, str) and isinstance(right, str):
            return self.joined((left, right))
        guards.check_operation(operator, left, right)
        return budget.charge(self.binop_table[operator](left, right))

    def _escaped(self, text: str) -> str:
        return text if isinstance(text, Markup) else self._escape(text)

    def _join(self, value: Iterable[Any], d: str = "", attribute: Any = None) -> str:
        items = value if attribute is None else map(make_attrgetter(self, attribute), value)
        return self.joined([part for item in items for part in (d, item)][1:])

    def _listing(self, value: Iterable[Any], conjunction: str = "and") -> str:
        """a, b and c."""
        *others, last = list(value) or [""]
        return self.joined((self._join(others, ", "), f" {conjunction} " if others else "", last))


def _known(value: Any, name: str) -> Any:
    return _Missing(name=name) if value is missing else value


def _dict(*args: Any, **kwargs: Any) -> dict[Any, Any]:
    return budget.charge(dict(*args, **kwargs))


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if hasattr(value, "__html__"):
        return Markup(value)
    if callable(value) and not isinstance(value, Undefined):
        raise TypeError("this is a function, so it needs brackets after its name")
    return str(value)
