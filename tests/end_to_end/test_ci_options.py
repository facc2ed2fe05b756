"""What a CI job uses: the forms of the report, suppressions, filters, and options from elsewhere."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

SCHEMA = json.loads((Path(__file__).resolve().parents[2] / "docs/report.schema.json").read_text())
TWO_FAULTS = """\
kernel void k(global int *out) {
  /* é <&"\x01\uffff */ out[get_global_id(0)] = 1;
  out[0] = get_global_id(0);
}
"""
LAUNCH = "launch 'a b.cl' --threads 8 --arg out=4"
# Launch number n of `low` overruns by n elements, and `high` by 100.
SCRIPT = """\
import pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, '''
kernel void low(global int *x) { x[get_global_id(0)] = 0; }
kernel void high(global int *x) { x[get_global_id(0)] = 0; }''').build()
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 4)
for kernel, threads in [(program.low, 2), (program.high, 101), (program.low, 3), (program.low, 5)]:
    kernel(queue, (threads,), None, buffer).wait()
    print(threads, flush=True)
"""


@pytest.fixture(autouse=True)
def sources(gridsan):
    gridsan.write("a b.cl", TWO_FAULTS)
    gridsan.write("script.py", SCRIPT)


def run_script(gridsan, options):
    result = gridsan.line(f"run {options} -- /usr/bin/python3 script.py")
    return result, {finding["kernel"]: finding["count"] for finding in result.findings}


def test_the_report_follows_its_schema(gridsan):
    gridsan.write("known", "data-race\nleak\n")
    report = gridsan.line(LAUNCH + "+N --sweep N=0,4 --device all --suppressions known --sarif s").report
    jsonschema.validate(report, SCHEMA)
    jsonschema.validate(gridsan.line("run --require-launch -- false").report, SCHEMA)

    parts = SCHEMA["definitions"]
    assert set(report) == set(SCHEMA["properties"]) - {"kernels", "program_status"}
    for name, part in [("finding", report["findings"][0]), ("sweep", report["sweep"]),
                       ("device", report["devices"][0])]:
        assert set(part) <= set(parts[name]["properties"])
    rules = json.loads((gridsan.folder / "s").read_text())["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == parts["finding"]["properties"]["kind"]["enum"]


def test_sarif_and_junit(gridsan):
    findings = gridsan.line(LAUNCH + " --sarif r.sarif --junit r.xml").findings
    log = json.loads((gridsan.folder / "r.sarif").read_text())
    [run] = log["runs"]
    assert log["version"] == "2.1.0" and len(run["results"]) == len(findings)
    [overrun] = [result for result in run["results"] if result["ruleId"] == "out-of-bounds"]
    assert run["tool"]["driver"]["rules"][overrun["ruleIndex"]]["id"] == "out-of-bounds"
    assert (overrun["level"], overrun["locations"][0]["physicalLocation"]) == ("error", {
        "artifactLocation": {"uri": "a%20b.cl"},
        "region": {"startLine": 2, "startColumn": TWO_FAULTS.splitlines()[1].index("=") + 1}})

    suite = ElementTree.parse(gridsan.folder / "r.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == (str(len(findings) + 1), str(len(findings)))
    assert 'é <&"' in suite.find("testcase[@name='out-of-bounds at a b.cl:2']/failure").text


def test_sarif_puts_a_kernel_from_a_string_at_its_launch(gridsan):
    run_script(gridsan, "--sarif r.sarif --kernel-name high")
    [result] = json.loads((gridsan.folder / "r.sarif").read_text())["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("script.py", 9)
    assert "at <program 1>:3: kernel void high" in result["message"]["text"]


def test_suppressions(gridsan):
    found = gridsan.line(LAUNCH + " --gen-suppressions known").findings
    result = gridsan.line(LAUNCH + " --suppressions known")
    assert (result.status, result.findings, result.report["suppressed"]) == (0, [], found)
    assert result.stderr == f"gridsan: no errors in 1 launch; {len(found)} suppressed\n"

    gridsan.write("known", "data-race kernel=k\nout-of-bounds file=other.cl\n")
    result = gridsan.line(LAUNCH + " --suppressions known")
    assert result.kinds() == ["out-of-bounds"]
    assert "matched nothing: known:2: out-of-bounds file=other.cl\n" in result.stderr


@pytest.mark.parametrize("options, hits, launches", [
    ("--kernel-name kns=ig", {"high": 100}, 1),
    ("--kernel-name-exclude 'h*' --launch-skip 1 --launch-count 1", {"low": 2}, 1),
    ("--launch-skip 3", {"low": 4}, 1),
])
def test_filters(gridsan, options, hits, launches):
    result, found = run_script(gridsan, options)
    assert (found, result.report["summary"]["launches"], result.stdout) == (hits, launches, "2\n101\n3\n5\n")


def test_stop_at_the_first_error_that_is_not_suppressed(gridsan):
    gridsan.write("known", "* kernel=low\n")
    result, found = run_script(gridsan, "--stop-at-first-error --suppressions known")
    assert (result.status, found, result.stdout) == (1, {"high": 100}, "2\n")
    sweep = gridsan.line("launch 'a b.cl' --sweep N=9..1:-1 --threads 4 --arg out=N --tool memcheck "
                         "--stop-at-first-error").report["sweep"]
    assert sweep["outcomes"] == "PPPPPPF--"


def test_require_launch(gridsan):
    assert gridsan.line("run --require-launch -- true").status == 3
    assert gridsan.line(LAUNCH + " --require-launch --checks none").status == 0


def test_print_limit(gridsan):
    result = gridsan.line(LAUNCH + " --print-limit 1")
    assert result.stderr.count("error[") == 1
    assert f"leaves out {len(result.findings) - 1} more" in result.stderr


def test_the_spellings_of_compute_sanitizer(gridsan):
    result = gridsan.line(LAUNCH + " --tool memcheck --leak-check full --error-exitcode 42 --log-file log")
    assert (result.status, result.kinds()) == (42, ["out-of-bounds"])
    assert (gridsan.folder / "log").read_text() == result.stderr
    assert set(gridsan.line(LAUNCH + " --tool=racecheck").kinds()) == {"data-race"}


def test_names_of_reports_take_the_process_and_variables(gridsan):
    process = gridsan.start(*shlex.split(LAUNCH), "--log-file", "%p.%q{JOB}%q{UNSET}.100%%.log",
                            "--sarif", "5%-%q{JOB}", env={"JOB": "nightly"})
    result = gridsan.finish(process)
    assert (gridsan.folder / f"{process.pid}.nightly.100%.log").read_text() == result.stderr
    assert (gridsan.folder / "5%-nightly").exists()
    refused = gridsan.line(LAUNCH + " --junit %q{JOB")
    assert (refused.status, refused.report) == (2, None) and "`%q{` with no `}`" in refused.stderr


def test_a_report_never_replaces_a_source(gridsan):
    result = gridsan("check", "--json", "a b.cl", "a b.cl")
    assert (result.status, (gridsan.folder / "a b.cl").read_text()) == (2, TWO_FAULTS)


def test_an_option_before_any_command(gridsan):
    result = gridsan("--tool", "memcheck", "./app")
    assert result.status == 2 and "gridsan run [OPTION...] -- PROGRAM" in result.stderr


def test_options_from_a_file_and_the_environment(gridsan):
    gridsan.write("gridsan.toml",
                  'error_exitcode = 5\nsuppressions = ["known"]\ntimeout = 2.5\nwerror = false\n')
    gridsan.write("known", "data-race\n")
    result = gridsan.line(LAUNCH)
    assert (result.status, result.kinds()) == (5, ["out-of-bounds"])
    environment = {"GRIDSAN_OPTIONS": "--error-exitcode '6'"}
    assert gridsan.line(LAUNCH, env=environment).status == 6
    assert gridsan.line(LAUNCH + " --error-exitcode 7", env=environment).status == 7

    gridsan.write(".git/HEAD", "")
    gridsan.write("below/a b.cl", TWO_FAULTS)
    gridsan.folder /= "below"
    assert gridsan.line(LAUNCH).kinds() == ["out-of-bounds"]


@pytest.mark.parametrize("file, variable, complaint", [
    ("\ntime_out = 1", "", "gridsan.toml:2: `--time-out=1` is no option"),
    ("timeout = 'soon'", "", "gridsan.toml:1: --timeout: `soon`"),
    ("= 1", "", "gridsan.toml:1: "),
    ("", "--werror stray", "GRIDSAN_OPTIONS: `stray` is no option"),
    ("", "--json 'open", "GRIDSAN_OPTIONS: a quote is not closed"),
])
def test_mistakes_in_them_name_their_origin(gridsan, file, variable, complaint):
    gridsan.write("gridsan.toml", file)
    result = gridsan.line("run -- true", env={"GRIDSAN_OPTIONS": variable})
    assert result.status == 2 and complaint in result.stderr
