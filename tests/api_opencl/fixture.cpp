#include "fixture.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdlib>
#include <map>
#include <utility>

#include "findings/finding_set.hpp"
#include "findings/journal.hpp"

namespace gridsan {
namespace {

/// Sets up what `gridsan run` would, before the first OpenCL call.
const std::string& journal() {
  static const std::string path = [] {
    std::string file = fmt::format("/proc/self/fd/{}", memfd_create("journal", 0));
    setenv("GRIDSAN_JOURNAL", file.c_str(), 1);
    setenv("OCL_ICD_VENDORS", GRIDSAN_ICD, 1);
    setenv("OPENCL_LAYERS", GRIDSAN_ICD, 1);
    return file;
  }();
  return path;
}

/// A journal counts the hits of a defect, so one that is met again shows as a higher count.
struct NewFindings : FindingSink {
  void report(Finding finding) override {
    static std::map<std::string, std::uint64_t> seen;
    if (std::exchange(seen[defect_key(finding)], finding.count) != finding.count)
      findings.push_back(std::move(finding));
  }
  void count_launch() override {}

  std::vector<Finding> findings;
};

}  // namespace

void OpenclTest::SetUp() {
  journal();
  ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
  ASSERT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr), CL_SUCCESS);
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = make_queue();
}

void OpenclTest::TearDown() {
  EXPECT_EQ(clReleaseCommandQueue(queue), CL_SUCCESS);
  EXPECT_EQ(clReleaseContext(context), CL_SUCCESS);
  for (const Finding& finding : take_findings()) ADD_FAILURE() << "unexpected: " << finding.message;
}

std::vector<Finding> OpenclTest::take_findings() {
  NewFindings sink;
  replay_journal(journal(), sink);
  return sink.findings;
}

Finding OpenclTest::expect_finding(Kind kind, std::string_view words, std::source_location where) {
  const testing::ScopedTrace trace(where.file_name(), where.line(), words);
  const std::vector<Finding> findings = take_findings();
  EXPECT_EQ(findings.size(), 1U);
  if (findings.empty()) return {};
  EXPECT_EQ(info(findings[0].kind).name, info(kind).name);
  EXPECT_THAT(findings[0].message, testing::HasSubstr(std::string(words)));
  return findings[0];
}

Finding OpenclTest::expect_refusal(cl_int actual, cl_int expected, std::string_view words, Kind kind,
                                   std::source_location where) {
  EXPECT_EQ(actual, expected) << "on line " << where.line();
  return expect_finding(kind, words, where);
}

cl_command_queue OpenclTest::make_queue(cl_command_queue_properties properties) const {
  return clCreateCommandQueue(context, device, properties, nullptr);
}

cl_mem OpenclTest::make_buffer(Ints values, cl_mem_flags flags) const {
  return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(cl_int), values.data(),
                        nullptr);
}

Ints OpenclTest::read(cl_mem buffer) const {
  const auto size = query<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
  Ints values(size / sizeof(cl_int));
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr),
            CL_SUCCESS);
  return values;
}

cl_program OpenclTest::make_program(const char* source) const {
  return clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
}

cl_program OpenclTest::build(const char* source, const char* options) const {
  cl_program program = make_program(source);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), CL_SUCCESS);
  return program;
}

cl_kernel OpenclTest::make_kernel(const char* source, const char* options) const {
  cl_program program = build(source, options);
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  clReleaseProgram(program);
  return kernel;
}

cl_int OpenclTest::launch(cl_kernel kernel, std::size_t threads) const {
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &threads, nullptr, 0, nullptr, nullptr);
}

}  // namespace gridsan
