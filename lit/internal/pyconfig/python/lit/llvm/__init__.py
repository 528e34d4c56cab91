"""What the configs of CMake projects built on LLVM use."""

from __future__ import annotations

from lit.LitConfig import LitConfig
from lit.llvm import config, subst
from lit.TestingConfig import TestingConfig

__all__ = ["config", "initialize", "llvm_config", "subst"]

llvm_config: config.LLVMConfig | None = None


def initialize(lit_config: LitConfig, test_config: TestingConfig) -> None:
    global llvm_config
    llvm_config = config.LLVMConfig(lit_config, test_config)
