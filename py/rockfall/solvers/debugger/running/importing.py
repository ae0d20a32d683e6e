"""What a solver gets when it imports: its own modules with probes, installed ones as they are, or stand-ins."""

import ast
import builtins
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.running.stand_ins import ALWAYS, IF_MISSING, Lookup, MissingModule

_LIBRARIES = sys.prefix, sys.base_prefix, str(Path(__file__).parents[3])
_ANCESTORS = 4  # folders above the solver in which its helpers are looked for
_SHELVES = "src", "lib", "python", "common", "utils", "helpers"  # and the folders in those


class _Loader(SourceFileLoader):
    """Loads one of the solver's files with its probes. Python's own does the rest, such as `importlib.resources`."""

    def __init__(self, name: str, path: str, code: Callable[[str], CodeType]) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        return self._code(self.path)

    def get_data(self, path: str) -> bytes:
        return Path(path).read_bytes()


class Importer:
    """A finder and loader for `sys.meta_path`. `loaded` has the names to forget after the run."""

    def __init__(self, program: Program, code: Callable[[str], CodeType], stand_in: Callable[[str], Lookup]) -> None:
        self._program, self._code, self._stand_in = program, code, stand_in
        self.loaded: list[str] = []
        self.missing: list[str] = []  # the solver's own modules that were stood in for

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        """Our spec for a module, or None to leave it to Python."""
        package, importer = name.partition(".")[0], self._importer()
        if package in sys.builtin_module_names or (importer is None and package not in self.loaded):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and self._is_own(spec) and (spec.origin or package in self.loaded or package not in ALWAYS):
            return self._adopt(self._inside(spec))
        if package not in ALWAYS and package not in self.loaded:
            if spec or any(finder.find_spec(name, path) for finder in sys.meta_path[1:]):
                return None
            if package in sys.stdlib_module_names or self._may_fail(importer) or (path and package in sys.modules):
                return None
            if package == "numpy":
                raise MissingModule(package)
        elif self._is_attribute(name):
            return None
        if nearby := self._nearby(name):
            return self._adopt(nearby)
        self.loaded.append(name)
        if package not in ALWAYS | IF_MISSING:
            self.missing.append(name)
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        """Fill in a stand-in."""
        lookup = self._stand_in(module.__name__)

        def attribute(name: str) -> object:
            if name == "__all__":
                return self._undefined()
            if name.startswith("__"):
                raise AttributeError(name)
            return import_module(inner) if self._nearby(inner := f"{module.__name__}.{name}") else lookup(name)

        vars(module)["__getattr__"] = attribute

    def _importer(self) -> Place | None:
        """The solver's line that is importing, or None if a library is."""
        frame = sys._getframe(2)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        path = frame.f_code.co_filename
        return Place(path, frame.f_lineno) if path in self._program.sources else None

    def _is_own(self, spec: ModuleSpec) -> bool:
        place = Path(spec.origin or next(iter(spec.submodule_search_locations or ()), ""))
        if {"site-packages", "dist-packages"} & {*place.parts} or (spec.origin and place.suffix != ".py"):
            return False
        return place.is_relative_to(self._program.folder) or not any(map(place.is_relative_to, _LIBRARIES))

    def _is_attribute(self, name: str) -> bool:
        """Whether Python is only trying `from package import name` as a module, in a package that is all there."""
        return bool(getattr(sys.modules.get(name.rpartition(".")[0]), "__file__", None))

    def _adopt(self, spec: ModuleSpec) -> ModuleSpec:
        self.loaded.append(spec.name)
        if spec.origin:
            spec.loader = _Loader(spec.name, spec.origin, self._code)
        return spec

    def _nearby(self, name: str) -> ModuleSpec | None:
        """A module that an editor or PYTHONPATH would have found, or that was given without its folder."""
        if name.partition(".")[0] in ALWAYS:
            return None
        folders = [self._program.folder, *Path(self._program.main.path).parents[: _ANCESTORS + 1], Path.cwd()]
        folders += [folder / shelf for folder in folders for shelf in _SHELVES if folder.parent != folder]
        spec = PathFinder.find_spec(name, list(map(str, folders)))
        return self._inside(spec) if spec and self._is_own(spec) else None

    def _inside(self, spec: ModuleSpec) -> ModuleSpec:
        """A plain folder may hold a module of its own name, which its author has installed."""
        if spec.origin or self._program.mentions(rf"\b{spec.name}(?:\.| import .*\b){spec.name}\b"):
            return spec
        inner = PathFinder.find_spec(spec.name, list(spec.submodule_search_locations or ()))
        return inner if inner and inner.origin and "." not in spec.name else spec

    def _may_fail(self, importer: Place | None) -> bool:
        statement = importer and self._program.statement(importer)
        return bool(statement and any(isinstance(node, ast.Try) for node in statement.around))

    def _undefined(self) -> list[str]:
        """The names that the importing file uses and never defines: those that `import *` must bring."""
        nodes = list(ast.walk(self._program.sources[self._program.stack()[0].path].tree))
        used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        defined = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        defined |= {getattr(node, field, None) or "" for node in nodes for field in ("name", "asname", "arg")}
        known = {*defined, *vars(builtins), *next(self._program.frames()).f_globals}
        return sorted(name for name in used - known if not name.startswith("__"))
