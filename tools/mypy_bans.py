"""A mypy plugin that refuses calls to banned methods. Ruff can ban only what is imported by name."""

from collections.abc import Callable

from mypy.plugin import MethodContext, Plugin
from mypy.types import Type

LEAKING_METHODS = ("to_tuple", "__copy__", "__getstate__")
"""Each of these leaks memory on every call to a PyGLM vector."""


class Bans(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        is_banned = fullname.startswith("pyglm.") and fullname.rpartition(".")[2] in LEAKING_METHODS
        return _refuse if is_banned else None


def _refuse(call: MethodContext) -> Type:
    call.api.fail("This leaks memory. Use tuple(vector), or glm.dvec3(vector) for a copy", call.context)
    return call.default_return_type


def plugin(version: str) -> type[Plugin]:
    return Bans
