"""gridsan's driver in one process with PoCL's, which brings another LLVM."""

import os
import shutil
import subprocess

import pytest

SCRIPT = """\
import sys
import numpy as np
import pyopencl as cl
import pyopencl.array as cla

for name in sys.argv[1:]:
    [platform] = [each for each in cl.get_platforms() if each.name.startswith(name)]
    queue = cl.CommandQueue(cl.Context(platform.get_devices()[:1]))
    source = "kernel void square(global int *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }"
    x = cla.to_device(queue, np.arange(4, dtype=np.int32))
    cl.Program(queue.context, source).build().square(queue, (5 if name == "gridsan" else 4,), None, x.data)
    print(x.get().tolist())
"""


@pytest.mark.parametrize("order", [["gridsan", "Portable", "gridsan"], ["Portable", "gridsan", "Portable"]])
def test_both_compile_and_run(gridsan, order):
    driver = gridsan.executable.parent.parent / "lib/libgridsan-opencl.so"
    vendors = gridsan.write("vendors/gridsan.icd", str(driver)).parent
    shutil.copy("/etc/OpenCL/vendors/pocl.icd", vendors)
    # With no caches, each LLVM really runs.
    variables = {"OCL_ICD_VENDORS": str(vendors), "XDG_CACHE_HOME": str(gridsan.folder),
                 "PYOPENCL_NO_CACHE": "1"}
    result = subprocess.run(["/usr/bin/python3", gridsan.write("script.py", SCRIPT), *order],
                            env={**os.environ, **variables}, capture_output=True, text=True, timeout=600)
    assert (result.returncode, result.stdout) == (0, "[0, 1, 4, 9]\n" * 3), result.stderr
    assert "error[out-of-bounds]" in result.stderr
