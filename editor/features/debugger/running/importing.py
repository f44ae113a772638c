"""Imports a copy of a student's work with Python's own machinery.

Work that Python can't import whole is run one top-level statement at a time, as a notebook is, and
the statements that fail are left out. Those are mostly lines that try the solver out.
"""

import __future__

import ast
import importlib
import importlib.util
import linecache
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from editor.features.debugger.running.messages import Statement
from editor.features.debugger.running.notebooks import code_cells

_FUTURES = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)
_RELATIVE_IMPORT = re.compile(rb"^[ \t]*from[ \t]+(\.+)", re.MULTILINE)


@dataclass(slots=True)
class Importer:
    """Imports a student's modules in our own way.

    While it is installed, every module under `root` is run by `_run`.
    """

    root: Path
    describe: Callable[[BaseException], str]
    prepare: Callable[[ast.Module], ast.Module]
    """This may change each syntax tree before it is compiled."""
    is_forgiving: bool
    too_slow: Sequence[Statement]
    left_out: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    _path_before: list[str] = field(default_factory=lambda: list(sys.path))

    def load(self, script: Path) -> ModuleType:
        """Imports the script, within its package if it has one."""
        top = self._top_folder(script)
        # A student may have started Python in any folder above, but those hide no other module.
        others = [each for each in script.parents if each.is_relative_to(self.root.parent)]
        sys.path[:] = [str(top), *sys.path, *map(str, others)]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        _unload_namesakes(top)
        package = ".".join(script.parent.relative_to(top).parts)
        name = ".".join(filter(None, (package, script.stem.replace(".", "_"))))
        if package:
            importlib.import_module(package)
        if name not in self.modules:  # The package may have imported it.
            spec = importlib.util.spec_from_file_location(
                name, script, loader=_Loader(name, str(script), self._run)
            )
            assert spec and spec.loader
            self.modules.append(name)
            sys.modules[name] = module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
        return sys.modules[name]

    def unload(self) -> None:
        sys.path[:] = self._path_before
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        for name in self.modules:
            sys.modules.pop(name, None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        if not spec or not any(Path(place).is_relative_to(self.root) for place in places):
            return None
        self.modules.append(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._run)
        return spec

    def _top_folder(self, script: Path) -> Path:
        """Returns the folder that Python must start in, for the script's relative imports."""
        depth = max(map(len, _RELATIVE_IMPORT.findall(script.read_bytes())), default=0)
        top = script.parent
        while top.is_relative_to(self.root) and depth > 0:
            top, depth = top.parent, depth - 1
        while top != script.parent and (top / "__init__.py").exists():
            top = top.parent
        return top

    def _run(self, file: Path, module: ModuleType) -> None:
        if file.suffix.lower() == ".ipynb":
            self._run_notebook(file, module)
        elif self.is_forgiving:
            self._run_each(ast.parse(file.read_bytes(), file), str(file), module, 0)
        else:
            tree = self.prepare(ast.parse(file.read_bytes(), file))
            exec(compile(tree, file, "exec", dont_inherit=True), vars(module))

    def _run_notebook(self, file: Path, module: ModuleType) -> None:
        futures = 0
        for cell in code_cells(file.read_bytes()):
            source, magics = cell.python()
            name = f"{file}, code cell {cell.number}"
            linecache.cache[name] = len(source), None, source.splitlines(True), name
            self.left_out += (f"{Path(name).name}: {magic} is no Python" for magic in magics)
            try:
                tree = ast.parse(source, name)
            except (SyntaxError, ValueError) as error:
                self.left_out.append(self.describe(error))
            else:
                futures = self._run_each(tree, name, module, futures)

    def _run_each(self, tree: ast.Module, file: str, module: ModuleType, futures: int) -> int:
        """Runs the statements in turn. It takes and returns the `__future__` flags in force."""
        within = Path(file).relative_to(self.root).as_posix()
        for statement in _single_statements(self.prepare(tree)):
            lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
            if any(name == within and line in lines for name, line in self.too_slow):
                self.left_out.append(f"{Path(file).name}, line {lines[0]}: it takes too long")
                continue
            try:
                code = compile(ast.Module([statement], []), file, "exec", futures, True)
                futures |= code.co_flags & _FUTURES & ~__future__.nested_scopes.compiler_flag
                exec(code, vars(module))
            except BaseException as error:
                self.left_out.append(self.describe(error))
        return futures


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, run: Callable[[Path, ModuleType], None]) -> None:
        super().__init__(name, path)
        self._run = run

    def exec_module(self, module: ModuleType) -> None:
        self._run(Path(self.path), module)


def _single_statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """Splits `import a, b`, so that a module which is missing doesn't take the other with it."""
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([x]), statement) for x in statement.names)
        else:
            yield statement


def _unload_namesakes(folder: Path) -> None:
    """Lets a student's own queue.py come before one that this process has loaded already."""
    names = {file.stem for file in folder.glob("*.py")}
    names |= {file.parent.name for file in folder.glob("*/__init__.py")}
    names -= {*sys.builtin_module_names, "editor", "__main__"}
    for name in [name for name in sys.modules if name.partition(".")[0] in names]:
        del sys.modules[name]
