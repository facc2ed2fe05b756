"""scripts/check_layers.py, on a small tree."""

import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check_layers.py"
TREE = {
    "abi/CMakeLists.txt": "gridsan_layer(abi)",
    "abi/site.hpp": "",
    "ir/CMakeLists.txt": "gridsan_layer(ir USES abi LINKS report)",
    "ir/clean.hpp": "",
    "ir/leaky.hpp": "#include <llvm/IR/Module.h>",
    "report/CMakeLists.txt": "gridsan_layer(report)",
    "report/text.hpp": "",
    "runtime/CMakeLists.txt": "gridsan_layer(runtime USES ir)",
}


@pytest.mark.parametrize("include, fault", [
    ("ir/clean.hpp", ""),
    ("abi/site.hpp", ""),
    ("report/text.hpp", "`runtime` does not use `report`"),
    ("../report/text.hpp", "`runtime` does not use `report`"),
    ("clang/AST/Decl.h", "`runtime` must not see LLVM: clang/AST/Decl.h"),
    ("ir/leaky.hpp", "`runtime` must not see LLVM: ir/leaky.hpp -> llvm/IR/Module.h"),
])
def test_includes(gridsan, include, fault):
    for name, text in {**TREE, "runtime/device.cpp": f'#include "{include}"'}.items():
        gridsan.write("src/" + name, text)
    result = subprocess.run([SCRIPT, gridsan.folder / "src"], capture_output=True, text=True)
    assert result.stderr == (f"src/runtime/device.cpp:1: {fault}\n" if fault else "")
    assert result.returncode == bool(fault)
