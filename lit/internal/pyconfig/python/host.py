"""Answers assay's requests, one JSON line each: load a config, or apply a substitution."""

from __future__ import annotations

import copy
import json
import os
import re
import signal
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

TYPE_CHECKING = False  # importing typing would take longer than most configs do
if TYPE_CHECKING:
    from typing import Any


class EmbeddedModules:
    """Imports lit and its submodules from the sources that assay sent."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for file in (stem + "/__init__.py", stem + ".py"):
            if stem.split("/")[0] == "lit" and file in self.sources:
                return ModuleSpec(name, self, origin=file, is_package=file != stem + ".py")  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        file = module.__spec__.origin
        module.__file__ = "<assay>/" + file
        exec(compile(self.sources[file], module.__file__, "exec"), module.__dict__)


def required_text(pattern: str) -> tuple[str, bool]:
    """Returns text that every match of a pattern holds, and whether it is the whole pattern."""
    parser = sys.modules.get("re._parser") or sys.modules["sre_parse"]
    parsed = parser.parse(pattern)
    if parsed.state.flags & re.IGNORECASE:
        return "", False
    runs = [""]
    for op, value in parsed:
        if op == parser.LITERAL:
            runs[-1] += chr(value)
        else:
            runs.append("")
    return max(runs, key=len), len(runs) == 1 and runs[0] != ""


def describe_substitution(pattern: str, replacement: Any) -> dict[str, Any]:
    from lit.TestingConfig import SubstituteCaptures

    captures = isinstance(replacement, SubstituteCaptures)
    try:
        literal, exact = required_text(pattern)
    except re.error as error:
        raise ValueError(f"the substitution {pattern!r} is no regular expression: {error}") from None
    return {"Pattern": pattern, "Replacement": str(replacement), "Literal": literal,
            "Exact": exact and not captures, "Captures": captures}


def foreign_format(test_format: object) -> str:
    """Names a test format that does more than ShTest, which assay cannot follow."""
    from lit.formats import ShTest

    kind = type(test_format)
    if isinstance(test_format, ShTest):
        own = {name for base in kind.__mro__[: kind.__mro__.index(ShTest)] for name in vars(base)}
        if not own & {"execute", "getTestsInDirectory", "getTestsForPath"}:
            return ""
    return "not set" if test_format is None else kind.__name__


def describe(config: Any, lit_config: Any, number: int) -> dict[str, Any]:
    test_format = config.test_format
    substitutions = [*getattr(test_format, "extra_substitutions", []), *config.substitutions]
    group = config.parallelism_group if isinstance(config.parallelism_group, str) else ""
    rounds, retries = config.recursiveExpansionLimit, config.test_retry_attempts
    return {
        "ID": number,
        "Name": str(config.name),
        "SourceRoot": os.fspath(config.test_source_root or ""),
        "ExecRoot": os.fspath(config.test_exec_root or ""),
        "Suffixes": sorted(config.suffixes),
        "Excludes": sorted(map(str, config.excludes)),
        "Features": sorted(map(str, config.available_features)),
        "LimitTo": sorted(config.limit_to_features),
        "Environ": [f"{name}={value}" for name, value in config.environment.items()],
        "Substitutions": [describe_substitution(*pair) for pair in substitutions],
        "Preamble": list(getattr(test_format, "preamble_commands", [])),
        "Updaters": [getattr(f, "__name__", repr(f)) for f in lit_config.test_updaters],
        "Rounds": -1 if rounds is None else rounds,
        "Retries": -1 if retries is None else retries,
        "Timeout": lit_config.maxIndividualTestTime,
        "Pipefail": bool(config.pipefail),
        "Bash": bool(getattr(test_format, "execute_external", False)),
        "Unsupported": bool(config.unsupported),
        "Standalone": bool(config.standalone_tests),
        "ForeignFormat": foreign_format(test_format),
        "Group": group,
        "GroupSize": lit_config.parallelism_groups.get(group) or 0,
    }


def explain(error: BaseException, file: str) -> str:
    """Places an error at the line of the user's that raised it."""
    import traceback

    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith("<")]
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {error.msg}"
    place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else file
    kind = "" if type(error).__name__ == "Fatal" else type(error).__name__ + ": "
    source = f"\n  {frames[-1].line}" if frames and frames[-1].line else ""
    return f"{place}: {kind}{error}{source}"


def main(sources: dict[str, str]) -> None:
    # Configs, and programs that they start, must not touch the two streams of the protocol.
    settings = json.loads(sys.stdin.buffer.readline())
    requests, sys.stdin = sys.stdin.buffer, open(os.devnull)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # assay reports a Ctrl-C; a traceback would not help
    sys.meta_path.insert(0, EmbeddedModules(sources))
    from lit.LitConfig import LitConfig
    from lit.TestingConfig import TestingConfig

    lit_config = LitConfig(settings)
    configs: list[TestingConfig] = []

    def answer(request: dict[str, Any]) -> object:
        if "load" not in request:
            text = request["Replacement"]
            return re.sub(request["Pattern"], text if request["Captures"] else lambda _: str(text), request["Line"])
        parent = request["parent"]
        config = copy.deepcopy(configs[parent - 1]) if parent else TestingConfig.fromdefaults(lit_config)
        lit_config.load_config(config, request["load"])
        if lit_config.numErrors:
            lit_config.fatal("the config reported an error")
        configs.append(config)
        return describe(config, lit_config, len(configs))

    for line in requests:
        request = json.loads(line)
        try:
            reply = json.dumps({"Value": answer(request)})
        except (Exception, SystemExit) as error:
            reply = json.dumps({"Error": explain(error, request.get("load", "a substitution"))})
        sys.stdout.flush()
        print(reply, file=replies, flush=True)
