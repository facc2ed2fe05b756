// The platform, its queries, and what becomes of bad handles.
#include <CL/cl_gl.h>
#include <CL/cl_icd.h>
#include <dlfcn.h>

#include <bit>
#include <thread>

#include "fixture.hpp"

namespace gridsan {
namespace {

using Platform = OpenclTest;
using Handles = OpenclTest;
using testing::EndsWith;
using testing::StartsWith;

TEST_F(Platform, DescribesTheProfile) {
  EXPECT_THAT(query_text(clGetPlatformInfo, platform, CL_PLATFORM_VERSION), StartsWith("OpenCL 3.0 "));
  EXPECT_EQ(query_text(clGetDeviceInfo, device, CL_DEVICE_NAME), "gridsan generic-cl30");
  EXPECT_EQ(query<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024U);
  EXPECT_EQ(query<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE), 65536U);
  EXPECT_EQ(query<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_PIPE_SUPPORT), CL_FALSE);
  EXPECT_EQ(query_text(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION), "");
}

TEST_F(Platform, AskingWhatThereIsIsNoMisuse) {
  cl_uint count = 7;
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(count, 0U);
  EXPECT_EQ(clGetDeviceInfo(device, CL_DEVICE_WARP_SIZE_NV, sizeof count, &count, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clCreateBuffer(context, 0, std::size_t{1} << 50U, nullptr, &code), nullptr);
  EXPECT_EQ(code, CL_INVALID_BUFFER_SIZE);
}

TEST_F(Platform, AnAnswerThatDoesNotFitIsRefused) {
  cl_uint narrow = 7;
  expect_refusal(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof narrow, &narrow, nullptr),
                 CL_INVALID_VALUE, "`param_value_size` is 4, but the answer takes 8 bytes");
  EXPECT_EQ(narrow, 7U);
}

TEST_F(Platform, KeepsAndChecksContextProperties) {
  const auto ours = std::bit_cast<cl_context_properties>(platform);
  const std::array<cl_context_properties, 3> once{CL_CONTEXT_PLATFORM, ours, 0};
  cl_context made = clCreateContextFromType(once.data(), CL_DEVICE_TYPE_ALL, nullptr, nullptr, &code);
  EXPECT_EQ((query<std::array<cl_context_properties, 3>>(clGetContextInfo, made, CL_CONTEXT_PROPERTIES)),
            once);

  const std::array<cl_context_properties, 5> twice{CL_CONTEXT_PLATFORM, ours, CL_CONTEXT_PLATFORM, ours, 0};
  clCreateContext(twice.data(), 1, &device, nullptr, nullptr, &code);
  expect_refusal(code, CL_INVALID_PROPERTY, "twice");
}

TEST_F(Platform, TellsAContextOfItsOwnFailedCalls) {
  using Texts = std::vector<std::string>;
  Texts heard;
  const auto notify = [](const char* text, const void*, size_t, void* texts) {
    static_cast<Texts*>(texts)->emplace_back(text);
  };
  cl_context listening = clCreateContext(nullptr, 1, &device, notify, &heard, nullptr);
  cl_mem buffer = clCreateBuffer(listening, 0, 4, nullptr, nullptr);
  expect_refusal(clSetMemObjectDestructorCallback(buffer, nullptr, nullptr), CL_INVALID_VALUE, "is null");
  clCreateBuffer(context, 0, 0, nullptr, &code);
  expect_refusal(code, CL_INVALID_BUFFER_SIZE, "size");
  EXPECT_EQ(heard, Texts{"clSetMemObjectDestructorCallback fails with error -30: `pfn_notify` is null"});
  clReleaseMemObject(buffer);
  clReleaseContext(listening);
}

TEST_F(Platform, EveryDispatchEntryExists) {
  using Entries = std::array<void*, sizeof(cl_icd_dispatch) / sizeof(void*)>;
  const auto entries = std::bit_cast<Entries>(**reinterpret_cast<const cl_icd_dispatch* const*>(platform));
  EXPECT_THAT(entries, testing::Each(testing::NotNull()));
}

TEST_F(Platform, ExportsOnlyWhatTheLoaderLooksUp) {
  void* const library = dlopen(GRIDSAN_ICD, RTLD_NOW | RTLD_NOLOAD);
  EXPECT_NE(dlsym(library, "clIcdGetPlatformIDsKHR"), nullptr);
  EXPECT_EQ(dlsym(library, "clCreateBuffer"), nullptr);
}

TEST_F(Platform, NamesWhatItLacks) {
  EXPECT_EQ(clCreatePipe(context, 0, 4, 4, nullptr, &code), nullptr);
  expect_refusal(code, CL_INVALID_OPERATION, "clCreatePipe: gridsan has no pipes", Kind::unsupported);
  EXPECT_EQ(clCreateFromGLBuffer(context, 0, 1, &code), nullptr);
  expect_refusal(code, CL_INVALID_CONTEXT, "OpenGL", Kind::unsupported);
  expect_refusal(clSetDefaultDeviceCommandQueue(context, device, queue), CL_INVALID_OPERATION,
                 "device-side queues", Kind::unsupported);
}

TEST_F(Handles, ASecondReleaseNamesAllThreeLines) {
  const std::uint32_t line = __LINE__;
  cl_mem buffer = clCreateBuffer(context, 0, 16, nullptr, nullptr);
  clReleaseMemObject(buffer);
  code = clReleaseMemObject(buffer);

  const Finding finding =
      expect_refusal(code, CL_INVALID_MEM_OBJECT, "clReleaseMemObject: `memobj`", Kind::use_after_free);
  ASSERT_TRUE(finding.location);
  EXPECT_THAT(finding.location->file, EndsWith("handle_test.cpp"));
  EXPECT_EQ(finding.location->line, line + 3);
  ASSERT_EQ(finding.related.size(), 2U);
  EXPECT_EQ(finding.related[0].location.line, line + 1);
  EXPECT_EQ(finding.related[1].location.line, line + 2);
}

TEST_F(Handles, NullWildAndMistypedOnesAreRefused) {
  expect_refusal(clFinish(nullptr), CL_INVALID_COMMAND_QUEUE, "`command_queue` is null");
  expect_refusal(clRetainKernel(std::bit_cast<cl_kernel>(std::uintptr_t{12})), CL_INVALID_KERNEL,
                 "is not a valid cl_kernel");
  expect_refusal(clFinish(reinterpret_cast<cl_command_queue>(context)), CL_INVALID_COMMAND_QUEUE,
                 "is a cl_context, not a cl_command_queue");
}

TEST_F(Handles, AReleasedOneIsNotSoonReused) {
  cl_command_queue released = make_queue();
  clReleaseCommandQueue(released);
  for (int round = 0; round < 1000; ++round) {
    cl_command_queue other = make_queue();
    ASSERT_NE(other, released);
    clReleaseCommandQueue(other);
  }
  expect_refusal(clFlush(released), CL_INVALID_COMMAND_QUEUE, "has been released");
}

TEST_F(Handles, AContextLivesAsLongAsItsObjects) {
  cl_context other = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  bool gone = false;
  clSetContextDestructorCallback(
      other, [](cl_context, void* flag) { *static_cast<bool*>(flag) = true; }, &gone);
  cl_mem buffer = clCreateBuffer(other, 0, 4, nullptr, nullptr);
  clReleaseContext(other);
  EXPECT_EQ(clRetainContext(query<cl_context>(clGetMemObjectInfo, buffer, CL_MEM_CONTEXT)), CL_SUCCESS);
  EXPECT_EQ(clReleaseContext(other), CL_SUCCESS);
  expect_refusal(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &code, 0, nullptr, nullptr),
                 CL_INVALID_CONTEXT, "`buffer` belongs to another context");
  EXPECT_FALSE(gone);
  clReleaseMemObject(buffer);
  EXPECT_TRUE(gone);
  expect_refusal(clRetainContext(other), CL_INVALID_CONTEXT, "has been released");
}

TEST_F(Handles, ThreadsShareAContextAndAQueue) {
  const auto work = [&](cl_int seed) {
    for (cl_int round = 0; round < 200; ++round) {
      clRetainContext(context);
      cl_mem buffer = make_buffer({seed, round});
      EXPECT_EQ(read(buffer), (Ints{seed, round}));
      clReleaseMemObject(buffer);
      clReleaseContext(context);
    }
  };
  {
    std::array<std::jthread, 4> threads;
    for (cl_int seed = 0; std::jthread& thread : threads) thread = std::jthread(work, seed++);
  }
  EXPECT_EQ(query<cl_uint>(clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT), 1U);
}

}  // namespace
}  // namespace gridsan
