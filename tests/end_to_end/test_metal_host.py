"""The words of findings about Metal's host API."""

from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases/metal-host"


def test_a_race_in_a_concurrent_encoder_suggests_a_memory_barrier(gridsan):
    result = gridsan.line(f"run {CASES}/missing-waits.m {CASES}/kernels.metal -- concurrent")
    assert result.kinds() == ["data-race"]
    assert "memoryBarrierWithScope:" in result.stderr and "command queue" not in result.stderr
