"""The object that a config file knows as `llvm_config`."""

from __future__ import annotations

import errno
import os
import re
import sys

from lit import util
from lit.llvm.subst import FindTool, ToolSubst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    from lit.LitConfig import LitConfig

SYSTEMS = {"linux": "linux", "darwin": "darwin", "win32": "windows", "freebsd": "freebsd", "netbsd": "netbsd",
           "openbsd": "openbsd", "aix": "aix", "sunos": "solaris", "cygwin": "cygwin"}
TARGETS = {"i.86": "target-x86", "x86_64": "target-x86_64", "x86_64.*-linux": "x86_64-linux", "x86_64.*-apple": "x86_64-apple",
           "aarch64|arm64": "target-aarch64", "arm(?!64)": "target-arm", "ppc64le.*-linux": "target=powerpc64le-linux",
           "riscv64.*-elf": "target-riscv64", "loongarch64": "target-loongarch64"}
SANITIZERS = {"address": "asan", "hwaddress": "hwasan", "memory": "msan", "memorywithorigins": "msan",
              "undefined": "ubsan", "thread": "tsan"}


def as_list(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


class LLVMConfig:
    def __init__(self, lit_config: LitConfig, config: Any) -> None:
        self.lit_config, self.config = lit_config, config
        self.use_lit_shell = util.pythonize_bool(os.environ.get("LIT_USE_INTERNAL_SHELL") or os.name == "nt")
        config.available_features.update(self._features())
        self.with_system_environment(["ASAN_SYMBOLIZER_PATH", "HWASAN_SYMBOLIZER_PATH", "MSAN_SYMBOLIZER_PATH",
                                      "TSAN_SYMBOLIZER_PATH", "UBSAN_SYMBOLIZER_PATH"])

    def _features(self) -> Iterable[str]:
        host, target = (getattr(self.config, name, None) for name in ("host_triple", "target_triple"))
        sanitizers = (getattr(self.config, "llvm_use_sanitizer", None) or "").lower().split(";")
        yield from (f"system-{name}" for prefix, name in SYSTEMS.items() if sys.platform.startswith(prefix))
        yield from (SANITIZERS[name] for name in sanitizers if name in SANITIZERS)
        yield from (name for pattern, name in TARGETS.items() if re.match(pattern, target or ""))
        conditions = {
            f"target={target}": True,
            "native": host and host == target,
            f"host={host}": host,
            "symlinks": os.name != "nt",
            "long_tests": util.pythonize_bool(self.lit_config.params.get("run_long_tests")),
            "non-root-user": os.name != "nt" and os.getuid() != 0,
        }
        yield from (name for name, holds in conditions.items() if holds)

    def with_environment(self, variable: str, value: str | Iterable[str], append_path: bool = False) -> None:
        """Sets a variable. With append_path, the folders go at the front of its list."""
        environment = self.config.environment
        if append_path:
            folders = [*as_list(value), *filter(None, environment.get(variable, "").split(os.pathsep))]
            value = os.pathsep.join(dict.fromkeys(map(self.norm_path, folders)))
        environment[variable] = value

    def with_system_environment(self, variables: str | Iterable[str], append_path: bool = False) -> None:
        for name in as_list(variables):
            if os.environ.get(name):
                self.with_environment(name, os.environ[name], append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for name in variables:
            self.config.environment.pop(name, None)

    def norm_path(self, path: str) -> str:
        return os.path.normcase(os.path.normpath(path))

    def get_process_output(self, command: list[str]) -> tuple[str, str]:
        try:
            return util.executeCommand(command, env=self.config.environment)[:2]
        except OSError as error:
            self.lit_config.fatal(f"cannot run {command[0]}: {error}")

    def check_process_success(self, command: list[str]) -> bool:
        return util.executeCommand(command, env=self.config.environment)[2] == 0

    def feature_config(self, features: list[tuple[str, Mapping[str, str] | Callable[[str], Iterable[str]]]]) -> None:
        """Adds features by what llvm-config prints for each flag."""
        program = os.path.join(self.config.llvm_tools_dir, "llvm-config")
        answers = self.get_process_output([program, *(flag for flag, _ in features)])[0].split("\n")
        for answer, (_, rule) in zip(answers, features):
            found = rule(answer) if callable(rule) else (name for pattern, name in rule.items() if re.search(pattern, answer))
            self.config.available_features.update(found)

    def add_tool_substitutions(self, tools: Iterable[str | ToolSubst], search_dirs: str | Iterable[str] | None = None) -> bool:
        """Adds all of them, or none if one marked unresolved="break" is missing."""
        folders = os.pathsep.join(as_list(search_dirs or self.config.llvm_tools_dir))
        found = []
        for tool in (t if isinstance(t, ToolSubst) else ToolSubst(t) for t in tools):
            resolved = tool.resolve(self, folders)
            if resolved:
                found.append((resolved[0], resolved[1] + resolved[2]))
            elif tool.unresolved == "break":
                return False
        self.config.substitutions.extend(found)
        return True

    def add_err_msg_substitutions(self) -> None:
        names = ["ENOENT", "EISDIR", "EINVAL", "EACCES"]
        given = getattr(self.config, "errc_messages", "")
        messages = given.split(";") if given else [os.strerror(getattr(errno, name)) for name in names]
        self.config.substitutions.extend((f"%errc_{name}", f"'{message}'") for name, message in zip(names, messages))

    def use_default_substitutions(self) -> None:
        self.config.substitutions.append(("%python", f'"{sys.executable}"'))
        piped = [ToolSubst(rf"\| \b{name}\b", FindTool(name), verbatim=True, unresolved="fatal") for name in ("count", "not")]
        self.add_tool_substitutions([ToolSubst("FileCheck", unresolved="fatal"), *piped])
        self.add_err_msg_substitutions()

    def use_llvm_tool(
        self,
        name: str,
        search_env: str | None = None,
        required: bool = False,
        quiet: bool = False,
        search_paths: list[str] | None = None,
        use_installed: bool = False,
    ) -> str | None:
        """Finds a program: by a variable, then in the build, then if allowed on PATH."""
        folders = [self.config.llvm_tools_dir] if search_paths is None else search_paths
        if use_installed:
            folders = [*folders, self.config.environment["PATH"]]
        found = self.config.environment.get(search_env) or util.which(name, os.pathsep.join(folders))
        if required and not found:
            self.lit_config.fatal(f"{name} is not in {os.pathsep.join(folders)}")
        return found and os.path.normpath(found)

    def _use_build_folders(self, projects: Iterable[str], extra: Iterable[str]) -> list[str]:
        """Puts the projects' tools on PATH and their libraries on the loader's, and returns the former."""
        def folders(*kinds: str) -> list[str]:
            names = (f"{project}_{kind}_dir" for project in projects for kind in kinds)
            return [getattr(self.config, name) for name in names if getattr(self.config, name, None)]

        tools = [*extra, *folders("tools")]
        self.with_environment("PATH", tools, append_path=True)
        self.with_environment("LD_LIBRARY_PATH", folders("shlib", "libs"), append_path=True)
        return tools

    def get_clang_builtin_include_dir(self, clang: str) -> str:
        return self.get_process_output([clang, "-print-file-name=include"])[0].strip().replace("\\", "/")

    def make_itanium_abi_triple(self, triple: str) -> str:
        return re.sub(r"-(win32|windows(-msvc)?)$", "-windows-gnu", triple)

    def make_msabi_triple(self, triple: str) -> str:
        x86 = re.match(r"(i.86|x86_64|amd64)-\w+", triple)
        return (x86[0] if x86 else "i686-pc") + "-windows-msvc"

    def clang_setup(self, additional_tool_dirs: Iterable[str] = ()) -> None:
        self.clear_environment(["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"])
        self._use_build_folders([self.config.name.lower(), "clang", "llvm"], additional_tool_dirs)
        target = getattr(self.config, "target_triple", None)
        self.config.substitutions.extend((key, value) for key, value in {
            "%shlibdir": getattr(self.config, "llvm_shlib_dir", None),
            "%pluginext": getattr(self.config, "llvm_plugin_ext", None),
            "%itanium_abi_triple": target and self.make_itanium_abi_triple(target),
            "%ms_abi_triple": target and self.make_msabi_triple(target),
        }.items() if value)

    def use_clang(
        self,
        additional_tool_dirs: Iterable[str] = (),
        additional_flags: Iterable[str] = (),
        required: bool = True,
        use_installed: bool = False,
    ) -> None:
        self.clang_setup(additional_tool_dirs)
        folders = self._use_build_folders([self.config.name.lower(), "clang", "llvm"], additional_tool_dirs)
        clang = self.config.clang = self.use_llvm_tool("clang", "CLANG", required, True, folders, use_installed)
        if not clang:
            return
        self.config.available_features.add("clang")
        include = self.get_clang_builtin_include_dir(clang)
        modes: dict[str, list[str]] = {
            "%clang_analyze_cc1": ["-cc1", "-analyze", "%analyze", "-setup-static-analyzer"],
            "%clang_cc1": ["-cc1", "-internal-isystem", include, "-nostdsysteminc"],
            "%clang_cpp": ["--driver-mode=cpp"],
            "%clang_cl": ["--driver-mode=cl"],
            "%clang_dxc": ["--driver-mode=dxc"],
            "%clangxx": ["--driver-mode=g++"],
            "%clang": [],
        }
        self.add_tool_substitutions(ToolSubst(key, clang, extra_args=[*args, *additional_flags]) for key, args in modes.items())
        self.config.substitutions.append(("%resource_dir", include))

    def use_lld(self, additional_tool_dirs: Iterable[str] = (), required: bool = True, use_installed: bool = False) -> bool:
        folders = self._use_build_folders([self.config.name.lower(), "lld", "llvm"], additional_tool_dirs)
        names = ["ld.lld", "lld-link", "ld64.lld", "wasm-ld"]
        linkers = {name: self.use_llvm_tool(name, None, required, True, folders, use_installed) for name in names}
        self.config.available_features.update(name for name, path in linkers.items() if path)
        self.add_tool_substitutions(ToolSubst(name.replace(".", r"\."), path) for name, path in linkers.items() if path)
        return all(linkers.values())
