"""Building SYCL programs, and the words of their findings."""

import subprocess

SHARED = """
#include <sycl/sycl.hpp>
SYCL_EXTERNAL int scaled(int value);
SYCL_EXTERNAL int factor();
void add_one(sycl::queue& q, int* numbers);
struct Pairs {
  void operator() [[sycl::reqd_work_group_size(2)]] (sycl::nd_item<1>) const {}
};
"""

MAIN = """
#include "shared.hpp"
static int own() { return 100; }
int factor() { return 3; }
int main() {
  sycl::queue q{sycl::property::queue::in_order()};
  int* numbers = sycl::malloc_shared<int>(4, q);
  q.parallel_for<class Scale>(4, [=](sycl::id<1> i) { numbers[i] = scaled(i) + own(); });
  add_one(q, numbers);
  q.wait();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(q.get_context());
  const sycl::kernel pairs = bundle.get_kernel<Pairs>();
  const auto size = pairs.get_info<sycl::info::kernel_device_specific::work_group_size>();
  std::printf("%d %d in groups of %zu", numbers[0], numbers[3], size);
}
"""

# Its static function has the name of the other file's.
OTHER = """
SYCL_EXTERNAL int scaled(int value);
#include <shared.hpp>
static int own() { return 1; }
int scaled(int value) { return factor() * value + own(); }
void add_one(sycl::queue& q, int* numbers) {
  q.parallel_for(4, [=](sycl::id<1> i) { numbers[i] += own(); });
  q.parallel_for(sycl::nd_range<1>(4, 2), Pairs());
}
"""

FAULTS = """
#include <sycl/sycl.hpp>
struct Views { sycl::accessor<float, 2> image; };
struct Clear {
  int* out;
  void operator()(sycl::id<1> i) const { out[i] = 0; }
};
int main() {
  sycl::queue q;
  sycl::buffer<float, 2> pixels({3, 5});
  q.submit([&](sycl::handler& h) {
    Views views{{pixels, h}};
    h.parallel_for<class Blur>(sycl::range(1, 6), [=](sycl::id<2> at) { views.image[at] = 1; });
  });
  int* two = sycl::malloc_device<int>(2, q);
  q.parallel_for(3, Clear{two}).wait();
  q.single_task([=] { two[2] = 0; }).wait();
}
"""

FORBIDDEN = """
#include <sycl/sycl.hpp>
int counter;
int next() { return ++counter; }
int main() {
  sycl::queue().single_task([] {
    if (std::array{1, 2}.at(next()) == 0) throw 1;
  });
}
"""


def write_program(gridsan):
    gridsan.write("include/shared.hpp", SHARED)
    gridsan.write("main.cpp", MAIN)
    gridsan.write("other.cpp", OTHER)


def test_run_joins_the_functions_of_several_files(gridsan):
    write_program(gridsan)
    outcome = gridsan.line("run main.cpp other.cpp -Iinclude")
    assert (outcome.status, outcome.stdout) == (0, "102 111 in groups of 2")


def test_cc_compiles_and_links_apart(gridsan):
    write_program(gridsan)
    flags = "-fsycl -fsycl-targets=spir64 -fsycl-unnamed-lambda -Wall -Iinclude"
    assert gridsan.line(f"cc {flags} -O2 -ffast-math -MD -c main.cpp").status == 0
    assert gridsan.line(f"cc {flags} -g -c other.cpp -o second.o").status == 0
    assert gridsan.line("cc -fsycl main.o second.o -o app").status == 0
    dependencies = (gridsan.folder / "main.d").read_text()
    assert dependencies.startswith("main.o:") and "shared.hpp" in dependencies
    ran = subprocess.run([gridsan.folder / "app"], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == (0, "102 111 in groups of 2")


def test_cc_takes_a_c_file_for_sycl_unless_told_otherwise(gridsan):
    gridsan.write("main.c", """#include <sycl/sycl.hpp>
extern "C" int twice(int);
int main() { sycl::queue().single_task([] {}).wait(); return twice(21); }""")
    gridsan.write("twice.c", "int twice(int new) { return 2 * new; }")
    assert gridsan.line("cc -fsycl -x c -c twice.c").status == 0
    assert gridsan.line("cc -fsycl main.c twice.o -o app").status == 0
    assert subprocess.run([gridsan.folder / "app"], check=False).returncode == 42


def test_cmake_takes_cc_for_a_sycl_compiler(gridsan):
    write_program(gridsan)
    gridsan.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.25)
        project(app CXX)
        set(CMAKE_CXX_STANDARD 17)
        add_executable(app main.cpp other.cpp)
        target_include_directories(app PRIVATE include)
        target_compile_options(app PRIVATE -fsycl)
        target_link_options(app PRIVATE -fsycl)""")
    compiler = f"-DCMAKE_CXX_COMPILER={gridsan.executable};cc"
    for words in (["-GNinja", "-Bout", compiler], ["--build", "out", "-j1"]):
        subprocess.run(["cmake", *words], cwd=gridsan.folder, check=True)
    ran = subprocess.run([gridsan.folder / "out/app"], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == (0, "102 111 in groups of 2")


def test_findings_name_the_kernel_the_accessor_and_its_index(gridsan):
    gridsan.write("app.cpp", FAULTS)
    findings = sorted(gridsan.line("run app.cpp").findings, key=lambda finding: finding["location"]["line"])
    assert [(finding["kernel"], finding["location"]["line"]) for finding in findings] == [
        ("Clear", 6), ("Blur", 13), ("lambda at app.cpp:17", 17)]
    assert "`out[2]`" in findings[0]["message"]
    assert "`views.image[0][5]`" in findings[1]["message"]
    places = [place for finding in findings for place in [finding["location"], *finding["related"]]]
    assert all(place["file"].endswith("app.cpp") for place in places)


def test_a_kernel_may_not_use_a_host_variable_or_throw(gridsan):
    gridsan.write("app.cpp", FORBIDDEN)
    outcome = gridsan.line("run app.cpp")
    assert outcome.status == 2
    assert "app.cpp:4:21: error: a SYCL kernel cannot use `counter`" in outcome.stderr
    assert "app.cpp:7:43: error: a SYCL kernel cannot throw" in outcome.stderr
    assert outcome.stderr.count("error: a SYCL") == 2


def test_a_device_without_sycl_is_refused(gridsan):
    gridsan.write("app.cpp", FAULTS)
    outcome = gridsan.line("run app.cpp --device apple-a10")
    assert outcome.status == 2
    assert "SYCL" in outcome.stderr
