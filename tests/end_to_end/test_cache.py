"""The disk cache may only ever cost time."""

import os

import pytest

KERNEL = "kernel void k(global int *out) { out[get_global_id(0)] = 7; }"
LAUNCH = "launch k.cl --threads 2 --arg out=2 --print out"


@pytest.fixture
def cache(gridsan, monkeypatch):
    gridsan.write("k.cl", KERNEL)
    monkeypatch.setenv("GRIDSAN_CACHE_DIR", str(gridsan.folder / "cache"))
    return gridsan.folder / "cache"


def entries(cache):
    return {path: path.stat().st_ino for path in cache.glob("llvmcache-*")}


def test_a_second_run_makes_nothing_again(gridsan, cache):
    gridsan.line(LAUNCH)
    first = entries(cache)
    assert gridsan.line(LAUNCH).stdout == "out = [7, 7]\n"
    assert first and entries(cache) == first


def test_an_edit_is_seen_also_in_a_header(gridsan, cache):
    gridsan.write("k.cl", '#include "value.h"\n' + KERNEL.replace("7", "VALUE"))
    for value in [1, 2]:
        gridsan.write("value.h", f"#define VALUE {value}\n")
        assert gridsan.line(LAUNCH).stdout == f"out = [{value}, {value}]\n"


@pytest.mark.parametrize("damage", [
    lambda data: b"", lambda data: data[:len(data) // 2], lambda data: data[:-1] + bytes([data[-1] ^ 1])])
def test_damaged_entries_are_made_again(gridsan, cache, damage):
    gridsan.line(LAUNCH)
    for path in entries(cache):
        path.write_bytes(damage(path.read_bytes()))
    result = gridsan.line(LAUNCH)
    assert (result.status, result.stdout) == (0, "out = [7, 7]\n")


def test_processes_share_it(gridsan, cache):
    processes = [gridsan.start(*LAUNCH.split()) for _ in range(6)]
    assert [process.communicate()[0] for process in processes] == ["out = [7, 7]\n"] * 6


def test_it_is_pruned_to_its_size(gridsan, cache):
    large = gridsan.write("cache/llvmcache-large", "")
    os.truncate(large, 600 << 20)
    gridsan.line(LAUNCH)
    assert not large.exists()


def test_a_folder_that_cannot_be_made_is_no_error(gridsan, cache):
    gridsan.write("cache", "a file")
    assert gridsan.line(LAUNCH).stdout == "out = [7, 7]\n"
