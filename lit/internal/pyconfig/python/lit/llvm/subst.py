"""Substitutions that turn a tool's name into its path."""

from __future__ import annotations

import os
import re

from lit import util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lit.llvm.config import LLVMConfig


class FindTool:
    """A program to look for. `--param NAME=COMMAND` takes its place."""

    def __init__(self, name: str) -> None:
        self.name = name

    def resolve(self, config: LLVMConfig, dirs: str) -> str | None:
        return config.lit_config.params.get(self.name) or util.which(self.name, dirs)


class ToolSubst:
    """Replaces the word `key`, unless a character of `pre` is before it or one of `post` after."""

    def __init__(
        self,
        key: str,
        command: str | FindTool | None = None,
        pre: str | None = r".-^/\<",
        post: str | None = "-.",
        verbatim: bool = False,
        unresolved: str = "warn",
        extra_args: list[str] | None = None,
    ) -> None:
        self.key, self.unresolved, self.extra_args = key, unresolved, extra_args
        self.command = FindTool(key) if command is None else command
        self.was_resolved = False
        self.regex = key
        if not verbatim:
            word = re.sub(r"\b", r"\\b", key, count=1) + r"\b"
            self.regex = (f"(?<![{re.escape(pre)}])" if pre else "") + word + (f"(?![{re.escape(post)}])" if post else "")

    def resolve(self, config: LLVMConfig, search_dirs: str) -> tuple[str, str, str] | None:
        """Returns the pattern, any pipe that it starts with, and the command."""
        command = self.command.resolve(config, search_dirs) if isinstance(self.command, FindTool) else str(self.command)
        if command:
            command = " ".join([command, *(self.extra_args or [])])
        elif self.unresolved == "fatal":
            config.lit_config.fatal(f"{self.key} is not in {search_dirs}")
        elif self.unresolved == "warn":
            config.lit_config.note(f"{self.key} is not in {search_dirs}")
            # A path that does not exist, so that no other copy on PATH runs in its place.
            command = os.path.join(config.config.llvm_tools_dir or "", self.key.lstrip("%"))
        else:
            return None
        self.was_resolved = True
        return self.regex, "| " if self.key.lstrip("\\").startswith("|") else "", command
