"""No kernel that `check` calls proved diverges on the engine, whatever its control flow.

GRIDSAN_SEEDS=FROM..TO tries other kernels than the usual ones.
"""

import os
import random

import pytest

KERNELS = 16
FIRST_SEED, LAST_SEED = map(int, os.environ.get("GRIDSAN_SEEDS", "1..3").split(".."))

# The kernels are written in these words, so that one generator serves both languages.
OPENCL = """
#define KERNEL kernel
#define GLOBAL global
#define SHARED local
#define ME (uint)get_local_id(0)
#define SIZE (uint)get_local_size(0)
#define GROUP (uint)get_group_id(0)
#define ID (uint)get_global_id(0)
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define VOTE(x) (uint)work_group_any(x)
#define LANES_SYNC sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#define LANES_VOTE(x) (uint)sub_group_any(x)
#define IF_VOTED(x) if (sub_group_all(x)) LANES_SYNC
"""
CUDA = """
typedef unsigned uint;
#define KERNEL __global__
#define GLOBAL
#define SHARED __shared__
#define ME threadIdx.x
#define SIZE blockDim.x
#define GROUP blockIdx.x
#define ID (GROUP * SIZE + ME)
#define SYNC __syncthreads()
#define VOTE(x) (uint)__syncthreads_or(x)
#define LANES_SYNC __syncwarp()
#define LANES_VOTE(x) (uint)__any_sync(~0u, x)
#define IF_VOTED(x) { bool is = x; uint mask = __ballot_sync(~0u, is); if (is) __syncwarp(mask); }
"""

# Some of the first kind only look as if they differed between threads.
UNIFORM = ["a", "b", "GROUP", "SIZE", "in[GROUP]", "1u", "2u", "5u",
           "(ID - ME)", "(ME / SIZE)", "(ID / 1024u)"]
BY_SUBGROUP = ["(ME / 32u)", "(ME & 96u)", "in[ME >> 5]", "(ME >= 32u)"]
VARYING = ["ME", "ID", "in[ME]", "(ME / 16u)", "(ME == 33u)"]


class Generator:
    """The kernels have no race and no undefined value, and their loops are short."""

    def __init__(self, random_numbers):
        self.random = random_numbers
        self.is_by_subgroup = self.random.random() < 0.4
        self.wildness = self.random.choice([0.03, 0.1, 0.25])
        self.counters = []

    def value(self, depth=1):
        if depth > 0 and self.random.random() < 0.4:
            return f"({self.value(depth - 1)} {self.random.choice('+-*&^')} {self.value(depth - 1)})"
        if self.random.random() < self.wildness:
            return self.random.choice(VARYING + BY_SUBGROUP)
        variables = ["x", "y", "table[x % 2]"] + 2 * self.counters
        inputs = UNIFORM + 2 * BY_SUBGROUP * self.is_by_subgroup
        return self.random.choice(self.random.choice([variables, inputs]))

    def condition(self):
        test = f"{self.value()} % {self.random.choice([2, 4, 8])}u {self.random.choice(['<', '==', '!='])} 1u"
        if self.random.random() < 0.2:
            return f"{test} {self.random.choice(['&&', '||'])} {self.condition()}"
        return test

    def meeting(self):
        if self.is_by_subgroup:
            votes = [f"y = LANES_VOTE({self.condition()});", f"IF_VOTED({self.condition()});"]
            return self.random.choice(["LANES_SYNC;", "LANES_SYNC;", *votes])
        broadcast = f"SYNC; if (ME == 0) told = {self.value()} + ME; SYNC; x = told;"
        return self.random.choice(["SYNC;", "SYNC;", f"y = VOTE(in[ME] > {self.value()});", broadcast])

    def loop(self, depth):
        counter = f"i{len(self.counters)}"
        start, bound = self.random.choice(["0u", f"{self.value()} % 2u"]), f"{self.value()} % 4u"
        self.counters.append(counter)
        body = self.block(depth - 1)
        self.counters.pop()
        header = self.random.choice([
            f"uint {counter} = {start}; {counter} < {bound}; ++{counter}",
            f"uint {counter} = 4u + {start}; {counter} > {bound}; {counter} /= 2",
            f"uint {counter} = ME; {counter} < 2u * SIZE; {counter} += SIZE",
            f"uint {counter} = 1u; {counter} < 9u; {counter} += {counter} + {start}"])
        return f"for ({header}) {body}"

    def statement(self, depth):
        nesting = ["if", "if", "loop", "switch"] if depth > 0 else []
        kind = self.random.choice(["set", "set", "meet", "meet", "leave", *nesting])
        if kind == "set":
            return f"{self.random.choice(['x', 'y', f'table[{self.value()} % 2u]'])} = {self.value()};"
        if kind == "meet":
            return self.meeting()
        if kind == "leave":
            jumps = ["return", "goto end"] + ["break", "continue"] * 2 * bool(self.counters)
            return f"if ({self.condition()}) {self.random.choice(jumps)};"
        if kind == "if":
            return f"if ({self.condition()}) {self.block(depth - 1)} else {self.block(depth - 1)}"
        if kind == "switch":
            return (f"switch ({self.value()} % 4u) "
                    f"{{ case 0: {self.block(0)} case 1: {self.block(0)} break; default:; }}")
        return self.loop(depth)

    def block(self, depth):
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 2))) + "\n}"

    def kernel(self, name):
        return f"""KERNEL void {name}(GLOBAL const uint *in, uint a, uint b) {{
            SHARED uint told;
            uint x = a, y = b, table[2] = {{1, 2}};
            {self.block(2)} {self.loop(2)}
            end: if ({self.condition()}) {{ {self.meeting()} }}
        }}"""


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_no_proved_kernel_diverges(gridsan, seed):
    random_numbers = random.Random(seed)
    languages = [(CUDA, "random.cu", [])] + 2 * [(OPENCL, "random.cl", ["-cl-std=CL2.0"])]
    prelude, file, flags = languages[seed % 3]
    sources = {f"k{index}": Generator(random_numbers).kernel(f"k{index}") for index in range(KERNELS)}
    gridsan.write(file, prelude + "\n".join(sources.values()))
    kernels = gridsan("check", file, *flags, "--json", gridsan.report_path).report["kernels"]
    proved = [kernel["name"] for kernel in kernels if kernel["barriers"] == "proved"]
    assert proved and any(kernel["barriers"] == "reproduced" for kernel in kernels)

    for name in proved:
        gridsan.write(file, prelude + sources[name])
        outcome = gridsan(
            "launch", file, *flags, "--groups", "3", "--group-size", "SIZE", "--threads-on-host", "1",
            "--arg", "in=128:random", "--arg", "a=A", "--arg", "b=B",
            "--sweep", "SIZE=3,32,47,96", "--sweep", "A=0..7", "--sweep", "B=0..3")
        assert (outcome.findings, outcome.report["summary"]["launches"]) == ([], 128), sources[name]
