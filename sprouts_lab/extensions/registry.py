"""Finds plugins and collects what they register. One broken plugin never stops the others."""

from __future__ import annotations

import importlib
import importlib.metadata
import importlib.util
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from sprouts_lab import hookspecs
from sprouts_lab.errors import Place, PluginError, SproutsError, warn
from sprouts_lab.names import fold, unknown

BUILT_IN = "built in"
_BUILT_IN_PACKAGE = "sprouts_lab.plugins"
_HOOKS = [name for name in vars(hookspecs) if name.startswith("sprouts_")]
KINDS = [hook.removeprefix("sprouts_").removesuffix("s") for hook in _HOOKS]


class Entry(NamedTuple):
    """Something that a plugin registered, and the plugin that it came from."""

    name: str
    value: Any
    source: str

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.value) or "").partition("\n")[0]


@contextmanager
def blame(culprit: str) -> Iterator[None]:
    """Turn whatever a plugin's code raises into one line that names the plugin."""
    try:
        yield
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        cause = " ".join(str(error).split())
        if not isinstance(error, SproutsError):
            cause = f"{type(error).__name__}: {cause}"
        raise PluginError(f"{culprit} failed: {cause}") from error


class Registry:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager(hookspecs.PROJECT)
        self._manager.add_hookspecs(hookspecs)
        self._sources: dict[str, str] = {}
        self.plugin_files: list[Path] = []

    def load_installed(self) -> None:
        """Load the built-in plugins and then the entry points; a failure is a warning."""
        package = importlib.import_module(_BUILT_IN_PACKAGE)
        for module in pkgutil.iter_modules(package.__path__):
            name = f"{_BUILT_IN_PACKAGE}.{module.name}"
            self._try_to_add(name, BUILT_IN, partial(importlib.import_module, name))
        points = importlib.metadata.entry_points(group=hookspecs.PROJECT)
        for point in sorted(points, key=lambda point: (point.name, point.value)):
            self._try_to_add(point.value, point.dist.name if point.dist else point.name, point.load)

    def load_file(self, path: Path) -> None:
        if not path.is_file():
            raise PluginError("no such plugin file", Place(str(path)))
        if path.resolve() not in self.plugin_files:
            name = f"sprouts_lab_plugin_{len(self._sources)}_{path.stem}"
            if self._try_to_add(name, str(path), partial(_import_file, name, path)):
                self.plugin_files.append(path.resolve())

    def add(self, plugin: object, name: str, source: str) -> None:
        for attribute in dir(plugin):
            options = self._manager.parse_hookimpl_opts(plugin, attribute)
            if options is not None and (options.get("specname") or attribute) not in _HOOKS:
                raise unknown("hook", attribute, _HOOKS)
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError:
            # Before 1.7, pluggy leaves a rejected plugin half registered.
            if self._manager.is_registered(plugin):
                self._manager.unregister(plugin)
            raise
        self._sources[name] = source

    def _try_to_add(self, name: str, source: str, load: Callable[[], object]) -> bool:
        try:
            with blame(f"plugin {name if source == BUILT_IN else source}"):
                self.add(load(), name, source)
        except PluginError as error:
            warn(str(error))
            return False
        return True

    def _results(self, kind: str, collect: Callable[[Any], Any]) -> Iterator[tuple[Any, str]]:
        """Each plugin's answer to a hook, built-in ones first."""
        for implementation in getattr(self._manager.hook, f"sprouts_{kind}s").get_hookimpls():
            source = self._sources[implementation.plugin_name]
            try:
                with blame(f"the {kind}s hook of plugin {source}"):
                    result = collect(implementation.function())
            except PluginError as error:
                warn(str(error))
            else:
                yield result, source

    def paths(self, kind: str) -> list[tuple[Path, str]]:
        """The files and folders registered for `ruleset` or `surface`, each with its plugin."""
        return [(path, source) for paths, source in self._results(kind, _paths) for path in paths]

    def entries(self, kind: str) -> dict[str, Entry]:
        """What is registered for a kind, such as `rule`, by folded name."""
        return first_come(
            kind,
            (
                Entry(name, value, source)
                for named, source in self._results(kind, _named)
                for name, value in named.items()
            ),
        )

    def find(self, kind: str, name: str, place: Place | None = None) -> Entry:
        entries = self.entries(kind)
        if fold(name) not in entries:
            raise unknown(kind, name, [entry.name for entry in entries.values()], place)
        return entries[fold(name)]


def first_come(kind: str, entries: Iterable[Entry]) -> dict[str, Entry]:
    """Entries by folded name; whoever claims a taken name is passed over with a warning."""
    table: dict[str, Entry] = {}
    for entry in entries:
        holder = table.setdefault(fold(entry.name), entry)
        if holder.value != entry.value:
            warn(
                f"the {kind} '{entry.name}' from {entry.source} is ignored: "
                f"that name is taken ({holder.source})"
            )
    return table


def _paths(result: Iterable[Path | str] | Path | str | None) -> list[Path]:
    return [Path(result)] if isinstance(result, Path | str) else [Path(p) for p in result or ()]


def _named(result: Mapping[str, object] | None) -> dict[str, object]:
    if result is not None and not isinstance(result, Mapping):
        raise SproutsError("it must return a mapping of names")
    return {str(name): value for name, value in (result or {}).items()}


def _import_file(name: str, path: Path) -> object:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise SproutsError("a plugin is a .py file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def registry() -> Registry:
    """The registry that the library uses, made on first use."""
    made = Registry()
    made.load_installed()
    return made


def load_plugin(path: str | Path) -> None:
    """Run a Python file and register its hooks, as `--plugin` does."""
    registry().load_file(Path(path))
