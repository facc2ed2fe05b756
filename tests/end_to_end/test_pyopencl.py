"""Unmodified PyOpenCL programs, under Debian's Python and python3-pyopencl."""

import textwrap

PRELUDE = """\
import numpy as np
import pyopencl as cl
import pyopencl.array as cla
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
"""


def run_script(gridsan, body):
    script = gridsan.write("script.py", PRELUDE + textwrap.dedent(body))
    private_cache = {"XDG_CACHE_HOME": str(gridsan.folder / "cache")}
    return gridsan("run", "--", "/usr/bin/python3", script, env=private_cache)


def test_arithmetic_a_reduction_and_random_numbers(gridsan):
    outcome = run_script(gridsan, """
        from pyopencl.clrandom import PhiloxGenerator
        count = 10_001
        host = np.arange(count, dtype=np.int32)
        a = cla.to_device(queue, host)
        assert ((3 * a + a - 1).get() == 4 * host - 1).all()
        print("sum", cla.sum(a).get(), "max", cla.max(a).get())

        draws = [PhiloxGenerator(context, seed=7).uniform(queue, count, np.float32) for _ in range(2)]
        values = draws[0].get()
        assert (values == draws[1].get()).all()
        assert 0 <= values.min() and values.max() <= 1
        assert abs(values.mean() - 1 / 2) < 0.02 and abs(values.var() - 1 / 12) < 0.01
        assert np.isclose(cla.dot(draws[0], draws[1]).get(), values @ values, rtol=1e-4)
        print("done")
    """)
    assert outcome.stdout == "sum 50005000 max 10000\ndone\n"
    assert outcome.kinds() == []
    assert outcome.status == 0


def test_binaries_images_maps_and_callbacks(gridsan):
    outcome = run_script(gridsan, """
        import threading
        source = cl.Program(context, '''
            kernel void red(read_only image2d_t in, global float *out) {
                out[get_global_id(0)] = read_imagef(in, (int2)((int)get_global_id(0), 1)).x;
            }''').build()
        program = cl.Program(context, context.devices, source.binaries).build()
        image = cl.image_from_array(context, np.arange(24, dtype=np.float32).reshape(2, 3, 4), 4)
        out = cla.empty(queue, 3, np.float32)
        called = threading.Event()
        done = program.red(queue, out.shape, None, image, out.data)
        done.set_callback(cl.command_execution_status.COMPLETE, lambda status: called.set())
        called.wait()
        print(out.map_to_host().tolist())
    """)
    assert (outcome.status, outcome.stdout) == (0, "[12.0, 16.0, 20.0]\n")
    assert outcome.findings == []


def test_a_planted_overrun_is_found(gridsan):
    outcome = run_script(gridsan, """
        program = cl.Program(context, '''
            kernel void shift(global const float *in, global float *out) {
                size_t i = get_global_id(0);
                out[i] = in[i + 1];
            }''').build()
        a = cla.zeros(queue, 100, np.float32)
        b = cla.empty_like(a)
        program.shift(queue, a.shape, None, a.data, b.data)
        b.get()
    """)
    assert outcome.status == 1
    assert outcome.kinds() == ["out-of-bounds"]
    assert (outcome.findings[0]["kernel"], outcome.findings[0]["location"]["line"]) == ("shift", 4)


def test_a_misuse_names_the_line_of_the_script(gridsan):
    outcome = run_script(gridsan, """\
        buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 16)
        try:
            cl.enqueue_copy(queue, buffer, np.zeros(5, np.int32))
        except cl.LogicError as error:
            print(error.code)
    """)
    assert (outcome.status, outcome.stdout) == (1, "-30\n")
    assert outcome.kinds() == ["out-of-bounds"]
    location = outcome.findings[0]["location"]
    assert location["file"].endswith("script.py")
    assert location["line"] == PRELUDE.count("\n") + 3


def test_the_scan_orders_global_memory_with_a_local_fence(gridsan):
    outcome = run_script(gridsan, """
        from pyopencl.scan import InclusiveScanKernel
        host = np.random.default_rng(1).integers(0, 1000, 20_001, dtype=np.int32)
        scan = InclusiveScanKernel(context, np.int32, "a + b", neutral="0")
        assert (scan(cla.to_device(queue, host)).get() == host.cumsum()).all()
        print("done")
    """)
    assert outcome.stdout == "done\n"
    assert set(outcome.kinds()) == {"data-race"}
    assert outcome.stderr.count("this barrier does not order global memory") == len(outcome.findings)


def test_the_radix_sort_is_clean_with_a_global_fence(gridsan):
    outcome = run_script(gridsan, """
        import pyopencl.scan
        from pyopencl.algorithm import RadixSort
        pyopencl.scan.SCAN_INTERVALS_SOURCE = pyopencl.scan.SCAN_INTERVALS_SOURCE.replace(
            "barrier(CLK_LOCAL_MEM_FENCE)", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)")
        host = np.random.default_rng(1).integers(0, 1000, 5001, dtype=np.int32)
        sort = RadixSort(context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
        [keys], _ = sort(cla.to_device(queue, host), key_bits=10)
        print((keys.get() == np.sort(host)).all())
    """)
    assert (outcome.status, outcome.stdout, outcome.findings) == (0, "True\n", [])
