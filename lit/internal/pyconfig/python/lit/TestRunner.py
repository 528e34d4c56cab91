"""Imported by custom test formats. assay runs no such format, but must load their configs."""


def __getattr__(name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {})
