"""Jinja, with less work per screen and the same output. Rendering is most of a tap's cost."""

from collections.abc import Callable, MutableMapping
from dataclasses import is_dataclass
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, Template, Undefined, UndefinedError, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup, escape

_KEPT_CHARACTERS = 20_000_000
_LONGEST_WORD = 200


class _Fragments:
    """What macros have returned. When it is full it starts afresh, which costs one slow tap."""

    def __init__(self) -> None:
        self._known: dict[object, str] = {}
        self._characters = 0

    def remembering(self, macro: Callable[..., str]) -> Callable[..., str]:
        def remembered(*args: object, **kwargs: object) -> str:
            # Markup equals the text that it holds, and True equals 1, so types count too.
            types = (*map(type, args), *map(type, kwargs.values()))
            key = macro, args, tuple(kwargs.items()), types
            try:
                html = self._known.get(key)
            except (TypeError, UndefinedError):
                return macro(*args, **kwargs)
            if html is None:
                html = macro(*args, **kwargs)
                if all(map(_is_a_value, types)):
                    self._keep(key, html)
            return html

        return remembered

    def _keep(self, key: object, html: str) -> None:
        self._characters += len(html) + 300
        if self._characters > _KEPT_CHARACTERS:
            self._known, self._characters = {}, 0
        self._known[key] = html


@cache
def _is_a_value(kind: type) -> bool:
    return issubclass(kind, str | int | float | tuple | None) or is_dataclass(kind)


remembering = _Fragments().remembering
"""For a function whose HTML depends on its arguments alone."""


_escape_word = lru_cache(maxsize=4096)(escape)


def _escape(value: Any) -> str:
    """What `escape` gives, sooner: a screen is mostly the same ids and words again."""
    kind = type(value)
    if kind is str and len(value) <= _LONGEST_WORD:
        return _escape_word(value)
    # Undefined is what `x if y` gives without an else.
    return value if kind is Markup else "" if kind is Undefined else escape(value)


class _QuickTemplate(Template):
    @classmethod
    def from_code(cls, *args: Any, **kwargs: Any) -> Template:
        template = super().from_code(*args, **kwargs)
        template.root_render_func.__globals__["escape"] = _escape
        return template

    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Any = None
    ) -> TemplateModule:
        """Imported without context, a macro can see nothing but its arguments."""
        module = super().make_module(vars, shared, locals)
        if vars is None and locals is None:
            for name, exported in list(module.__dict__.items()):
                if isinstance(exported, Macro):
                    setattr(module, name, remembering(exported))
        return module


class _PlainCalls(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja asks at every call whether the function wants the context. None of ours does."""
        self.visit(node.node, frame)
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class QuickEnvironment(Environment):
    template_class = _QuickTemplate
    code_generator_class = _PlainCalls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}
