#!/usr/bin/python3
"""Check that each layer under src/ includes only what its CMakeLists.txt allows, and where LLVM may go."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LLVM_FOLDERS = {"cache", "ir", "frontend", "passes", "jit", "analysis", "symbols"}
LLVM_HEADER = re.compile(r"(llvm|clang|lld)(-c)?/")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
LAYER = re.compile(r"^gridsan_layer\(\s*(\w+)([^)]*)\)", re.MULTILINE)
LINKED = re.compile(r"^target_link_libraries\(gridsan_(\w+)([^)]*)\)", re.MULTILINE)

# Linking to the shared core is using the layer that it is made from.
ALIASES = {"core": "runtime"}


def read_layer(cmake: str) -> tuple[str, list[str]] | None:
    """A folder's name as a layer, and those that it uses. An API's shared library uses what it links."""
    if layer := LAYER.search(cmake):
        return layer[1], layer[2].partition("LINKS")[0].partition("USES")[2].split()
    if library := LINKED.search(cmake):
        return library[1], re.findall(r"gridsan_(\w+)", library[2])
    return None


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.layers: dict[Path, str] = {}
        self.uses: dict[str, list[str]] = {}
        for build_file in root.rglob("CMakeLists.txt"):
            if build_file.parent != root and (declared := read_layer(build_file.read_text())):
                name, used = declared
                self.layers[build_file.parent] = name
                self.uses[name] = [ALIASES.get(each, each) for each in used]

    def layer_of(self, file: Path) -> str | None:
        return next((self.layers[folder] for folder in file.parents if folder in self.layers), None)

    def visible_from(self, layer: str) -> set[str]:
        return {layer}.union(*(self.visible_from(used) for used in self.uses.get(layer, [])))

    def resolve(self, includer: Path, name: str) -> Path | None:
        candidates = (includer.parent / name, self.root / name)
        return next((file.resolve() for file in candidates if file.is_file()), None)

    def way_to_llvm(self, file: Path, name: str, seen: set[Path]) -> list[str]:
        """The chain of includes by which `name` brings in LLVM; empty if it does not."""
        if LLVM_HEADER.match(name):
            return [name]
        header = self.resolve(file, name)
        if header is None or header in seen:
            return []
        seen.add(header)
        ways = (self.way_to_llvm(header, inner, seen) for _, inner in includes(header))
        return next(([name, *way] for way in ways if way), [])

    def faults(self, file: Path) -> Iterator[str]:
        place = file.relative_to(self.root.parent)
        layer = self.layer_of(file)
        if layer is None:
            yield f"{place}: this is in no layer"
            return
        may_see_llvm = file.relative_to(self.root).parts[0] in LLVM_FOLDERS
        for line, name in includes(file):
            header = self.resolve(file, name)
            other = self.layer_of(header) if header else None
            if other and other not in self.visible_from(layer):
                yield f"{place}:{line}: `{layer}` does not use `{other}`"
            if not may_see_llvm and (way := self.way_to_llvm(file, name, set())):
                yield f"{place}:{line}: `{layer}` must not see LLVM: {' -> '.join(way)}"


@cache
def includes(file: Path) -> list[tuple[int, str]]:
    matches = (INCLUDE.match(line) for line in file.read_text().splitlines())
    return [(number, match[1]) for number, match in enumerate(matches, start=1) if match]


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent / "src").resolve()
    tree = Tree(root)
    files = sorted(file for file in root.rglob("*") if file.suffix in {".cpp", ".mm", ".hpp", ".h"})
    faults = [fault for file in files for fault in tree.faults(file)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
