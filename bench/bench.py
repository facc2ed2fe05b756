#!/usr/bin/python3
"""Time the workloads under gridsan with every check on, beside PoCL and Oclgrind.

Needs Debian's pocl-opencl-icd and oclgrind. Everything runs on one thread. A figure is kernel
time for one unit of SCALE, the best of three runs (one for Oclgrind), so compile caches are warm.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

BENCH = Path(__file__).resolve().parent
OCLGRIND = ["oclgrind", "--data-races", "--uninitialized", "--num-threads", "1"]
POCL = ["env", "OCL_ICD_VENDORS=pocl.icd", "POCL_MAX_PTHREAD_COUNT=1"]


def unit_seconds(prefix: list[str], host: Path, name: str, scale: float, runs: int) -> float:
    times = []
    for _ in range(runs):
        command = [*prefix, str(host), str(BENCH / "kernels.cl"), name, str(scale)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        match = re.search(r"kernel_s=(\S+) ok", result.stdout)
        if result.returncode != 0 or not match:
            sys.exit(f"{result.stderr[-1000:]}\n{name} failed under {prefix[0]} (status {result.returncode})")
        times.append(float(match[1]) / scale)
    return min(times)


def plot(slowdowns: dict[str, float]) -> str:
    """An SVG with a bar for each workload, and a line at PoCL's time."""
    left, unit, row = 90, 400 / max(*slowdowns.values(), 1), 22
    bottom = row * len(slowdowns) + 4
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="550" height="{bottom + row}" '
             'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>']
    for index, (name, slowdown) in enumerate(slowdowns.items()):
        top = row * index + 4
        parts += [f'<text x="{left - 8}" y="{top + 13}" text-anchor="end">{name}</text>',
                  f'<rect x="{left}" y="{top}" width="{unit * slowdown:.0f}" height="16" fill="#4878b0"/>',
                  f'<text x="{left + unit * max(slowdown, 1) + 6:.0f}" y="{top + 13}">{slowdown:.2f}</text>']
    parts += [f'<path d="M{left + unit:.0f} 0V{bottom}" stroke="black" stroke-dasharray="3"/>',
              f'<text x="{left + unit:.0f}" y="{bottom + 14}" text-anchor="middle">PoCL, unchecked</text>']
    return "\n".join([*parts, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gridsan", help="the executable under test")
    parser.add_argument("names", nargs="*", help="workloads; default all")
    parser.add_argument("--scale", type=float, default=50, help="for gridsan and PoCL")
    parser.add_argument("--oclgrind", action="store_true", help="time Oclgrind too, at scale 1")
    parser.add_argument("--max-vs-pocl", type=float, help="fail if the geometric mean is higher")
    parser.add_argument("--min-vs-oclgrind", type=float, help="fail if the geometric mean is lower")
    parser.add_argument("--plot", type=Path, help="draw the times beside PoCL's there, as SVG")
    args = parser.parse_args()
    gridsan = [os.path.abspath(args.gridsan), "run", "--threads-on-host", "1", "--"]

    slowdowns: dict[str, float] = {}
    speedups = []
    with tempfile.TemporaryDirectory() as scratch:
        host = Path(scratch, "workloads")
        subprocess.run(["g++", "-O2", str(BENCH / "workloads.cpp"), "-lOpenCL", "-o", str(host)], check=True)
        for name in args.names or subprocess.check_output([host, "--list"], text=True).split():
            ours = unit_seconds(gridsan, host, name, args.scale, 3)
            slowdowns[name] = ours / unit_seconds(POCL, host, name, args.scale, 3)
            row = f"{name:10} {ours * 1e3:9.2f} ms {slowdowns[name]:8.2f}x PoCL's time"
            if args.oclgrind or args.min_vs_oclgrind:
                speedups.append(unit_seconds(OCLGRIND, host, name, 1, 1) / ours)
                row += f" {speedups[-1]:8.0f}x Oclgrind's speed"
            print(row, flush=True)

    if args.plot:
        args.plot.write_text(plot(slowdowns))
    slowdown = geometric_mean(slowdowns.values())
    speedup = geometric_mean(speedups) if speedups else 0
    print(f"geometric mean: {slowdown:.2f}x PoCL's time (worst {max(slowdowns.values()):.2f}x)"
          + (f", {speedup:.0f}x Oclgrind's speed" if speedups else ""))
    return int(slowdown > (args.max_vs_pocl or slowdown) or speedup < (args.min_vs_oclgrind or 0))


if __name__ == "__main__":
    sys.exit(main())
