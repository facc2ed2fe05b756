#!/usr/bin/python3
"""Measure what bench.py does not: the other languages, workers, memory, growth and start-up.

Each figure is taken beside what it is compared with, as the best of a few runs. Start-up needs Oclgrind.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
SCALE = 50
TWINS = ["saxpy", "reduce", "matmul"]
LANGUAGES = {
    "CUDA": (["cuda.cu"], ["shuffle-reduce", "look-back-scan", "merge-sort", "tiny-launches"]),
    "Metal": (["metal.mm", "kernels.metal"], ["softmax"]),
    "SYCL": (["sycl.cpp"], ["reduction"]),
}
TOUCH = """kernel void touch(global T *x, global T *last) {
  const uint i = get_global_id(0), mask = get_global_size(0) - 1;
  const uint mixed = i * 2654435761u & mask, shuffled = (mixed ^ mixed >> 11) * 2246822507u & mask;
  BODY;
}
"""
# What each thread does, and what the buffer starts with.
USES = {
    "read": ("T value = x[i]; if (i == 0) *last = value", "2"),
    "written": ("x[i] = 1", "2"),
    "updated": ("x[i] += 1", "2"),
    "unwritten": ("x[i] = 1", "uninit"),
    "scattered": ("x[shuffled] = 1", "2"),
}


@dataclass
class Run:
    output: str
    seconds: float
    peak_bytes: int

    @property
    def kernel_seconds(self) -> float:
        """The least of those that it has printed."""
        return min(float(each) for each in re.findall(r"kernel_s=(\S+) ok", self.output))


def run(*command: object, cache: str | None = None) -> Run:
    environment = os.environ | ({} if cache is None else {"GRIDSAN_CACHE_DIR": cache})
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], env=environment, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{output}\n{command} failed")
    return Run(output, time.perf_counter() - start, usage.ru_maxrss * 1024)


class Figures:
    def __init__(self, gridsan: Path, scratch: Path) -> None:
        self.gridsan = gridsan
        self.scratch = scratch
        self.host = scratch / "workloads"
        run("g++", "-O2", BENCH / "workloads.cpp", "-lOpenCL", "-o", self.host)

    def workload(self, name: str, scale: float) -> list[object]:
        return [self.host, BENCH / "kernels.cl", name, scale]

    def best(self, *words: object, workers: int = 1, runs: int = 5) -> Run:
        """A sweep builds a program once. With one worker, it runs its values in turn."""
        command = [self.gridsan, "run", "--threads-on-host", workers]
        if workers == 1:
            return run(*command, "--sweep", f"RUN=1..{runs}", *words)
        return min((run(*command, *words) for _ in range(runs)), key=lambda each: each.kernel_seconds)

    def languages(self) -> None:
        for language, (files, others) in LANGUAGES.items():
            sources = ["-O2", *(BENCH / "languages" / file for file in files)]
            for name in TWINS:
                # In turns, since a machine's speed drifts.
                rounds = [(self.best(*sources, "--", name, SCALE).kernel_seconds,
                           self.best("--", *self.workload(name, SCALE)).kernel_seconds) for _ in range(3)]
                ours, opencl = (min(times) for times in zip(*rounds))
                print(f"{language:6} {name:15} {ours / opencl:8.2f}x OpenCL's time", flush=True)
            for name in others:
                seconds = self.best(*sources, "--", name, SCALE).kernel_seconds
                print(f"{language:6} {name:15} {seconds * 1e3:8.1f} ms", flush=True)

    def workers(self) -> None:
        for name, scale in [("matmul", 1000), ("nbody", 4000)]:
            one, two = (self.best("--", *self.workload(name, scale), workers=count) for count in (1, 2))
            print(f"{name:8} two workers are {one.kernel_seconds / two.kernel_seconds:.2f}x as fast as one")

    def memory(self) -> None:
        source = self.scratch / "touch.cl"
        source.write_text(TOUCH)
        size = 32 << 20
        for kind, width in [("uchar", 1), ("float", 4), ("float4", 16)]:
            for use, (body, fill) in USES.items():
                # The first run compiles.
                _, small, large = (
                    run(self.gridsan, "launch", source, f"-DT={kind}", f"-DBODY={body}", "--threads", count,
                        "--arg", "last=1", "--arg", f"x={count}:{fill}", "--threads-on-host", 1).peak_bytes
                    for count in (1 << 16, size // width, 2 * size // width))
                print(f"{kind:7} {use:9} {(large - small) / size - 1:5.2f} bytes of shadow for a byte")
        count = 1 << 28
        peak = run(self.gridsan, "launch", BENCH / "kernels.cl", "--kernel", "saxpy", "--threads", count,
                   *(f"--arg={each}" for each in ("a=2", f"x={count}:1", f"y={count}:1", f"n={count}")))
        print(f"saxpy over 2 x 1 GiB peaks at {peak.peak_bytes / 2**30:.2f} GiB")

    def growth(self) -> None:
        for name in run(self.host, "--list").output.split():
            small, large = (self.best("--", *self.workload(name, scale), runs=2) for scale in (20, 200))
            time_ratio = large.kernel_seconds / small.kernel_seconds
            print(f"{name:10} ten times the work takes {time_ratio:5.1f}x the time"
                  f" and {large.peak_bytes / small.peak_bytes:4.1f}x the memory", flush=True)

    def start(self) -> None:
        tiny = self.workload("saxpy", 0.001)

        def least(*prefix: object, cache: str | None = None) -> float:
            return min(run(*prefix, *tiny, cache=cache).seconds for _ in range(10))

        peer = least("oclgrind")
        for label, cache in [("warm", str(self.scratch / "cache")), ("cold", "")]:
            ours = least(self.gridsan, "run", "--", cache=cache)
            print(f"{label} cache: {ours * 1e3:.0f} ms, {ours / peer:.2f}x Oclgrind's {peer * 1e3:.0f} ms")


PARTS: dict[str, Callable[[Figures], None]] = {
    part.__name__: part
    for part in (Figures.languages, Figures.workers, Figures.memory, Figures.growth, Figures.start)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gridsan", type=Path, help="the executable under test")
    parser.add_argument("--only", action="append", choices=PARTS, help="default: all")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        figures = Figures(args.gridsan.resolve(), Path(scratch))
        for part in args.only or PARTS:
            PARTS[part](figures)


if __name__ == "__main__":
    main()
