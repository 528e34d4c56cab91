"""The object that a config file knows as `lit_config`."""

from __future__ import annotations

import os
import sys

from lit import util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from lit.TestingConfig import TestingConfig


class Fatal(SystemExit):
    """Ends the run. No `except Exception` of a config catches it."""


class LitConfig:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.params: dict[str, str] = settings["params"] or {}
        self.path: list[str] = settings["path"] or []
        self.quiet: bool = settings["quiet"]
        self.config_prefix: str = settings["prefix"]
        self.maxIndividualTestTime: float = settings["timeout"]
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.config_names, self.site_config_names, self.local_config_names = (
            [f"{self.config_prefix}{kind}.cfg{ending}" for ending in (".py", "")] for kind in ("", ".site", ".local")
        )
        self.progname = "lit"
        self.isWindows = os.name == "nt"
        self.debug = self.noExecute = self.per_test_coverage = self.update_tests = False
        self.useValgrind = self.valgrindLeakCheck = self.gtest_sharding = False
        self.valgrindArgs: list[str] = []
        self.maxRetriesPerTest: int | None = None
        self.parallelism_groups: dict[str, int | None] = {}
        self.test_updaters: list[object] = []
        self.numErrors = self.numWarnings = 0
        util.fallbacks.update(settings["fallbacks"])
        util.overrides.update(settings["overrides"])

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        config.load_from_path(os.fspath(path), self)
        return config

    def getBashPath(self) -> str:
        return util.which("bash", os.pathsep.join([*self.path, os.environ.get("PATH", "")])) or ""

    def getToolsPath(self, dir: str | None, paths: str, tools: list[str]) -> str | None:
        return util.whichTools(tools, dir if dir and os.path.isdir(dir) else paths)

    def substitute(self, text: str) -> str:
        try:
            return text % self.params
        except KeyError as missing:
            self.fatal(f"the config needs --param {missing.args[0]}=VALUE")

    def _say(self, kind: str, message: str) -> None:
        caller = sys._getframe(2)
        while caller.f_back and caller.f_code.co_filename.startswith("<"):
            caller = caller.f_back
        if kind == "error" or not self.quiet:
            print(f"lit: {caller.f_code.co_filename}:{caller.f_lineno}: {kind}: {message}", file=sys.stderr)

    def dbg(self, message: str) -> None:
        pass

    def note(self, message: str) -> None:
        self._say("note", message)

    def warning(self, message: str) -> None:
        self.numWarnings += 1
        self._say("warning", message)

    def error(self, message: str) -> None:
        self.numErrors += 1
        self._say("error", message)

    def fatal(self, message: str) -> NoReturn:
        raise Fatal(message)
