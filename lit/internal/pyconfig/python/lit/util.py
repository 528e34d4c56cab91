"""Helpers for configs."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# assay's own tools by name: those that serve when no other is found, and those that always do.
fallbacks: dict[str, str] = {}
overrides: dict[str, str] = {}


def which(command: str, paths: str | None = None) -> str | None:
    if command in overrides:
        return overrides[command]
    if os.path.isabs(command) and os.path.isfile(command):
        return os.path.normpath(command)
    folders = (os.environ.get("PATH", "") if paths is None else paths) or os.defpath
    endings = ["", *os.environ.get("PATHEXT", "").split(";")] if os.name == "nt" else [""]
    candidates = (os.path.join(folder, command + ending) for folder in folders.split(os.pathsep) for ending in endings)
    return next((os.path.abspath(c) for c in candidates if os.path.isfile(c)), fallbacks.get(command))


def checkToolsPath(dir: str, tools: Iterable[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Iterable[str], paths: str) -> str | None:
    return next((folder for folder in paths.split(os.pathsep) if checkToolsPath(folder, tools)), None)


def pythonize_bool(value: object) -> bool:
    if not isinstance(value, str):
        return bool(value)
    if value.lower() not in ("1", "true", "on", "yes", "", "0", "false", "off", "no"):
        raise ValueError(f"{value!r} is neither true nor false")
    return value.lower() in ("1", "true", "on", "yes")


def is_string(value: object) -> bool:
    return isinstance(value, str)


def to_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def to_string(data: str | bytes) -> str:
    return data if isinstance(data, str) else data.decode(errors="replace")


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def usable_core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def abs_path_preserve_drive(path: str) -> str:
    return os.path.abspath(path) if os.name == "nt" else os.path.realpath(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path, exist_ok=True)


mkdir = mkdir_p


def listdir_files(
    dirname: str, suffixes: Iterable[str] = ("",), exclude_filenames: Iterable[str] = (), prefixes: Iterable[str] = ("",)
) -> Iterator[str]:
    for entry in os.scandir(dirname):
        hidden = entry.is_dir() or entry.name.startswith(".") or entry.name in exclude_filenames
        if not hidden and entry.name.endswith(tuple(suffixes)) and entry.name.startswith(tuple(prefixes)):
            yield entry.name


def executeCommand(
    command: list[str],
    cwd: str | None = None,
    env: dict[str, str] | None = None,
    input: str | bytes | None = None,
    timeout: float = 0,
    redirect_stderr: bool = False,
) -> tuple[str, str, int]:
    import subprocess

    done = subprocess.run(
        command, cwd=cwd, env=env, input=to_bytes(input or ""), timeout=timeout or None,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT if redirect_stderr else subprocess.PIPE,
    )
    return to_string(done.stdout), to_string(done.stderr or b""), done.returncode


def isMacOSTriple(triple: str) -> bool:
    return "darwin" in triple or "macos" in triple


def usePlatformSdkOnDarwin(config: object, lit_config: object) -> None:
    if isMacOSTriple(getattr(config, "target_triple", "")) and which("xcrun"):
        sdk, _, status = executeCommand(["xcrun", "--sdk", "macosx", "--show-sdk-path"])
        if status == 0:
            getattr(config, "environment")["SDKROOT"] = sdk.strip()
