"""A Jinja environment that renders the same text as the usual one, with fewer calls.

Each shortcut takes the common case, and leaves the others to Jinja. They lean on Jinja's insides,
so `tests/rendering/test_quick_jinja.py` compares the two environments.
"""

from collections.abc import Callable, MutableMapping
from functools import cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame, optimizeconst
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_FUNCTIONS = {FunctionType, MethodType, BuiltinFunctionType, partial, type(cache(len))}
_as_markup = partial(str.__new__, Markup)


def escaped(value: Any) -> str:
    """Escape a value for output. Unlike `escape`, it makes no new object of one that is safe."""
    kind = type(value)
    if kind is Markup or (
        kind is str
        and not ("&" in value or "<" in value or ">" in value or '"' in value or "'" in value)
    ):
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else escape(value)


class _Context(Context):
    def call(
        self,
        callee: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """Call a macro or function directly, unless its arguments need sorting out."""
        try:
            if type(callee) is Macro:
                is_special = callee.caller or callee.catch_kwargs or callee.catch_varargs
                if len(args) == len(callee.arguments) and not (kwargs or is_special):
                    text = callee._func(*args)
                    return _as_markup(text) if self.eval_ctx.autoescape else text
                return callee(self.eval_ctx, *args, **kwargs)
            if type(callee) in _FUNCTIONS and not hasattr(callee, "jinja_pass_arg"):
                return callee(*args, **kwargs)
        except StopIteration:
            return self.environment.undefined("a callable raised StopIteration")
        return super().call(callee, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **kwargs)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """Read `{{ a if b }}` as `{{ a if b else "" }}`, which needs no `Undefined`."""
        for child in node.nodes:
            if isinstance(child, nodes.CondExpr) and child.expr2 is None:
                child.expr2 = nodes.Const("", lineno=child.lineno, environment=self.environment)
        super().visit_Output(node, frame)

    @optimizeconst
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Ask Python for an attribute, and only failing that the environment, which tries a key."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(owner, {node.attr!r}))")

    def visit_Include(self, node: nodes.Include, frame: Frame) -> None:
        """Yield an included text whole, since each piece passes through every layout around it."""
        if frame.buffer is not None:
            super().visit_Include(node, frame)
            return
        self.buffer(frame)
        super().visit_Include(node, frame)
        self.writeline(f"yield concat({frame.buffer})")
        frame.buffer = None


class QuickEnvironment(Environment):
    """Its globals must be complete before the first template is loaded."""

    context_class = _Context
    code_generator_class = _Compiler

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for name, each in self.filters.items():
            if hasattr(each, "jinja_async_variant"):  # A wrapper that asks if we are async.
                self.filters[name] = each.__wrapped__

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}  # Jinja's `ChainMap` is walked at every include.
