"""How much memory the checks take, from the peaks of one launch over two sizes of buffer."""

import os

import pytest

SIZE = 32 << 20
PROGRAM = """
import sys
import numpy, pyopencl as cl

kind, body, queues, size = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
context = cl.Context(cl.get_platforms()[0].get_devices())
all_queues = [cl.CommandQueue(context) for _ in range(queues)]
data, last = (cl.Buffer(context, cl.mem_flags.READ_WRITE, each) for each in (size, 4))
cl.enqueue_fill_buffer(all_queues[0], data, numpy.int32(2), 0, size).wait()
source = f"kernel void touch(global {kind} *x, global int *last) {{ size_t i = get_global_id(0); {body}; }}"
touch = cl.Program(context, source).build().touch
touch(all_queues[-1], (size // (1 if kind == "uchar" else 4),), (256,), data, last).wait()
"""


def peak_bytes(gridsan, *arguments):
    process = gridsan.start("run", "--threads-on-host", 2, "--", "/usr/bin/python3", "touch.py", *arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.stderr.read()
    return usage.ru_maxrss * 1024


@pytest.mark.parametrize("kind, body, queues, most", [
    ("uchar", "x[i] += 1", 1, 5),
    ("uchar", "if (i * 2654435761u >> 31 & 1) x[i] = 1; else x[i] = 3", 1, 5),
    ("int", "if (x[i] == 1) *last = 1", 2, 0.2),
])
def test_shadow_for_each_byte_is_bounded(gridsan, kind, body, queues, most):
    gridsan.write("touch.py", PROGRAM)
    # The first run compiles.
    _, small, large = (peak_bytes(gridsan, kind, body, queues, size) for size in (1 << 20, SIZE, 5 * SIZE))
    shadow = (large - small) / (4 * SIZE) - 1
    print(f"{shadow:.2f} bytes of shadow for a byte")
    assert -0.2 < shadow < most
