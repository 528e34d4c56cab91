"""The object that a config file knows as `config`."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lit.LitConfig import LitConfig

# The variables that tests inherit, besides PATH.
INHERITED = """
    ADB ADB_SERVER_SOCKET ANDROID_SERIAL ASAN_OPTIONS ASAN_SYMBOLIZER_PATH AVRLIT_BOARD AVRLIT_PORT CLANG
    CLANG_TOOLCHAIN_PROGRAM_TIMEOUT DFLTCC FILECHECK_OPTS GTEST_FILTER HOME HWASAN_OPTIONS HWASAN_SYMBOLIZER_PATH
    LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH LLDB LLVM_PROFILE_FILE LLVM_SYMBOLIZER_PATH LSAN_OPTIONS MSAN_OPTIONS
    MSAN_SYMBOLIZER_PATH QEMU_CPU QEMU_LD_PREFIX SANITIZER_IGNORE_CVE_2016_2143 SOURCE_DATE_EPOCH SSH_AUTH_SOCK
    SYSTEMROOT TEMP TEMPDIR TERM TMP TMPDIR TSAN_OPTIONS TSAN_SYMBOLIZER_PATH UBSAN_OPTIONS UBSAN_SYMBOLIZER_PATH
    VCINSTALLDIR VCToolsinstallDir VSINSTALLDIR WindowsSDKLibVersion WindowsSdkDir
""".split()
INHERITED_ON_WINDOWS = "COMSPEC INCLUDE LIB PATHEXT USERPROFILE".split()


class SubstituteCaptures(str):
    """A replacement in which \\1 and its kin stand for the pattern's groups."""


class TestingConfig:
    def __init__(self, environment: dict[str, str]) -> None:
        self.parent: TestingConfig | None = None
        self.name = "<unnamed>"
        self.environment = environment
        self.suffixes: set[str] = set()
        self.excludes: set[str] = set()
        self.available_features: set[str] = set()
        self.limit_to_features: set[str] = set()
        self.substitutions: list[tuple[str, str]] = []
        self.test_format: object = None
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.test_retry_attempts: int | None = None
        self.recursiveExpansionLimit: int | None = None
        self.parallelism_group: object = None
        self.pipefail = True
        self.unsupported = False
        self.standalone_tests = False

    @classmethod
    def fromdefaults(cls, lit_config: LitConfig) -> TestingConfig:
        names = INHERITED + (INHERITED_ON_WINDOWS if os.name == "nt" else [])
        environment = {name: os.environ[name] for name in names if os.environ.get(name)}
        environment["PATH"] = os.pathsep.join([*lit_config.path, os.environ.get("PATH", "")])
        environment["LLVM_DISABLE_CRASH_REPORT"] = "1"
        return cls(environment)

    @property
    def root(self) -> TestingConfig:
        return self.parent.root if self.parent else self

    def load_from_path(self, path: str, lit_config: LitConfig) -> None:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        # Configs get away with using these three modules without importing them.
        modules = {"os": os, "sys": sys, "lit": sys.modules["lit"]}
        try:
            exec(code, {**modules, "__file__": path, "__name__": "lit.config", "config": self, "lit_config": lit_config})
        except SystemExit as stop:
            if stop.args:  # a bare exit only ends the file
                raise
