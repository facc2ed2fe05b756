"""y = 2x + y in PyOpenCL. usage: saxpy.py [ELEMENTS]"""

import sys
from array import array

import pyopencl as cl  # type: ignore

SOURCE = """
kernel void saxpy(global const float *x, global float *y) {
  y[get_global_id(0)] += 2 * x[get_global_id(0)];
}"""

n = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
host = array("f", [1] * n)

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
x = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=host)
y = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=host)
cl.Program(context, SOURCE).build().saxpy(queue, (n,), None, x, y)
cl.enqueue_copy(queue, host, y)

print(f"y[{n - 1}] = {host[-1]:g}")
sys.exit(0 if host[-1] == 3 else 1)
