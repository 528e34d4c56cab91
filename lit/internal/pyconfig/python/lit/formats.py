"""Test formats. assay runs ShTest, and reports any other by name."""

from __future__ import annotations

import sys


class TestFormat:
    def __init__(self, *args: object, **options: object) -> None:
        pass


class FileBasedTest(TestFormat):
    pass


class ExecutableTest(FileBasedTest):
    pass


class GoogleTest(TestFormat):
    pass


class ShTest(FileBasedTest):
    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: list[tuple[str, str]] | None = None,
        preamble_commands: list[str] | None = None,
        force_execute_external: bool = False,
    ) -> None:
        self.execute_external = execute_external
        self.extra_substitutions = extra_substitutions or []
        self.preamble_commands = preamble_commands or []


# lit has a submodule for each format.
base = shtest = googletest = sys.modules[__name__]
sys.modules.update({f"{__name__}.{name}": base for name in ("base", "shtest", "googletest")})
