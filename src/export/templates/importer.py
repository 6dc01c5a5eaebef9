def _setter_provide(sources: "dict[str, bytes]") -> None:
    """Let the modules in `sources`, which maps paths to their text, be imported."""
    import sys
    from importlib.abc import Loader, MetaPathFinder
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    class Importer(MetaPathFinder, Loader):
        def find_spec(
            self, name: str, path: object = None, target: object = None
        ) -> "ModuleSpec | None":
            stem = name.replace(".", "/")
            is_package = any(known.startswith(stem + "/") for known in sources)
            if is_package or stem + ".py" in sources:
                return ModuleSpec(name, self, is_package=is_package)
            return None

        def exec_module(self, module: ModuleType) -> None:
            stem = module.__name__.replace(".", "/")
            text = sources.get(stem + "/__init__.py", sources.get(stem + ".py", b""))
            exec(compile(text, stem + ".py", "exec"), module.__dict__)  # noqa: S102

    sys.meta_path.insert(0, Importer())
