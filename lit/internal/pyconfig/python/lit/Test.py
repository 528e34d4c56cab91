"""Names that custom test formats mention. assay runs no such format, but must load their configs."""

from __future__ import annotations


class ResultCode:
    def __init__(self, name: str, label: str, isFailure: bool) -> None:
        self.name, self.label, self.isFailure = name, label, isFailure


PASS, FLAKYPASS, XFAIL, UNSUPPORTED, SKIPPED, EXCLUDED = (
    ResultCode(name, name, False) for name in "PASS FLAKYPASS XFAIL UNSUPPORTED SKIPPED EXCLUDED".split()
)
FAIL, XPASS, UNRESOLVED, TIMEOUT = (ResultCode(name, name, True) for name in "FAIL XPASS UNRESOLVED TIMEOUT".split())


class Result:
    pass


class Test:
    pass
