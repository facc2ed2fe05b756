// Programs, kernels and launches.
#include "fixture.hpp"

namespace gridsan {
namespace {

using testing::HasSubstr;

constexpr const char* add_source = R"(kernel void k(global int *data, int amount) {
  data[get_global_id(0)] += amount;
})";

class Programs : public OpenclTest {
 protected:
  static std::vector<unsigned char> binary_of(cl_program program) {
    std::vector<unsigned char> bytes(query<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
    unsigned char* target = bytes.data();
    EXPECT_EQ(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target, &target, nullptr), CL_SUCCESS);
    return bytes;
  }

  cl_program load(const std::vector<unsigned char>& bytes) {
    const std::size_t size = bytes.size();
    const unsigned char* data = bytes.data();
    cl_int status = 1;
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &data, &status, &code);
    EXPECT_EQ(status, code);
    return program;
  }

  cl_program link(const std::vector<cl_program>& inputs, const char* options = "") {
    return clLinkProgram(context, 0, nullptr, options, inputs.size(), inputs.data(), nullptr, nullptr, &code);
  }

  cl_program compile(const char* source) {
    cl_program program = make_program(source);
    cl_program header = make_program("int twice(int x);");
    const char* name = "lib/twice.h";
    EXPECT_EQ(clCompileProgram(program, 0, nullptr, "", 1, &header, &name, nullptr, nullptr), CL_SUCCESS);
    return program;
  }

  /// A kernel of `add_source`, with its arguments set.
  cl_kernel adder(cl_mem data, cl_int amount) {
    cl_kernel kernel = make_kernel(add_source);
    set_argument(kernel, 0, data);
    set_argument(kernel, 1, amount);
    return kernel;
  }
};

using Kernels = Programs;
using Launches = Programs;

TEST_F(Programs, AFailedBuildHasALogAndIsNoMisuse) {
  cl_program program = make_program("kernel void k() { nowhere = 1; }");
  testing::internal::CaptureStderr();
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("undeclared identifier 'nowhere'"));
  EXPECT_THAT(query_text(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG), HasSubstr("nowhere"));
  EXPECT_EQ(query<cl_build_status>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS),
            CL_BUILD_ERROR);
  EXPECT_TRUE(take_findings().empty());
  clCreateKernel(program, "k", &code);
  expect_refusal(code, CL_INVALID_PROGRAM_EXECUTABLE, "the build of `program` failed");
}

TEST_F(Programs, BadOptionsAreNamed) {
  expect_refusal(clBuildProgram(make_program(add_source), 0, nullptr, "-fast", nullptr, nullptr),
                 CL_INVALID_BUILD_OPTIONS, "`-fast`");
}

TEST_F(Programs, CountTheBytesOfTheirGlobalVariables) {
  cl_program program =
      build("global int a[10]; constant int b = 1; kernel void k() { static global long c; c = a[b]; }",
            "-cl-std=CL2.0");
  EXPECT_EQ(
      query<std::size_t>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE),
      48);
}

TEST_F(Programs, CannotBeRebuiltUnderAKernel) {
  cl_program program = build(add_source);
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  expect_refusal(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_INVALID_OPERATION,
                 "still has kernels");
  clReleaseKernel(kernel);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
}

TEST_F(Programs, BinariesRoundTripWithTheirSources) {
  const auto bytes = binary_of(build(add_source));
  cl_program loaded = load(bytes);
  ASSERT_EQ(clBuildProgram(loaded, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
  EXPECT_EQ(binary_of(loaded), bytes);

  cl_kernel kernel = clCreateKernel(loaded, "k", nullptr);
  cl_mem data = make_buffer({1, 2});
  set_argument(kernel, 0, data);
  set_argument(kernel, 1, 10);
  launch(kernel, 3);
  EXPECT_EQ(read(data), (Ints{11, 12}));
  const std::vector<Finding> findings = take_findings();
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings[0].kind, Kind::out_of_bounds);
  EXPECT_THAT(findings[0].location.value_or(Location{}).text, HasSubstr("+= amount"));
}

TEST_F(Programs, DamagedBinariesAreInvalid) {
  const auto bytes = binary_of(build(add_source));
  for (std::size_t at = 1; at < bytes.size(); at += 97) {
    auto flipped = bytes;
    flipped[at] ^= 1U;
    EXPECT_EQ(load(flipped), nullptr);
    EXPECT_EQ(code, CL_INVALID_BINARY);
    EXPECT_EQ(load({bytes.data(), bytes.data() + at}), nullptr);
    EXPECT_EQ(code, CL_INVALID_BINARY);
  }
}

TEST_F(Programs, CompileAndLinkSeparately) {
  cl_program user = compile("#include \"lib/twice.h\"\nkernel void k(global int *x) { *x = twice(*x); }");
  cl_program library = link({compile("int twice(int x) { return 2 * x; }")}, "-create-library");
  EXPECT_EQ(query<cl_program_binary_type>(clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE),
            CL_PROGRAM_BINARY_TYPE_LIBRARY);

  cl_program incomplete = link({user});
  EXPECT_EQ(code, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(query_text(clGetProgramBuildInfo, incomplete, device, CL_PROGRAM_BUILD_LOG),
              HasSubstr("twice"));
  link({make_program(add_source)});
  expect_refusal(code, CL_INVALID_OPERATION, "neither a compiled object nor a library");

  cl_kernel kernel = clCreateKernel(link({user, load(binary_of(library))}), "k", nullptr);
  cl_mem value = make_buffer({21});
  set_argument(kernel, 0, value);
  launch(kernel, 1);
  EXPECT_EQ(read(value), Ints{42});
}

TEST_F(Kernels, AWrongNameListsTheRightOnes) {
  clCreateKernel(build("kernel void one() {} kernel void two() {}"), "three", &code);
  expect_refusal(code, CL_INVALID_KERNEL_NAME, "no kernel `three`; it has `one`, `two`");
}

TEST_F(Kernels, ArgumentsAreCheckedAgainstTheirParameters) {
  cl_kernel kernel = make_kernel("kernel void k(global int *out, local int *tile, int n) {}");
  expect_refusal(set_argument(kernel, 3, 0), CL_INVALID_ARG_INDEX, "has 3 parameters");
  expect_refusal(set_argument(kernel, 2, std::size_t{1}), CL_INVALID_ARG_SIZE,
                 "argument 2 (`int n`) of kernel `k` takes 4 bytes, but `arg_size` is 8");
  expect_refusal(clSetKernelArg(kernel, 2, 4, nullptr), CL_INVALID_ARG_VALUE, "`arg_value` is null");
  expect_refusal(set_argument(kernel, 1, 0), CL_INVALID_ARG_VALUE, "is in local memory");
  expect_refusal(set_argument(kernel, 0, &code), CL_INVALID_MEM_OBJECT, "is not a valid cl_mem");
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), nullptr), CL_SUCCESS);
}

TEST_F(Kernels, ArgumentInfoNeedsItsOption) {
  const char* source = "kernel void k(constant float4 *restrict table) {}";
  cl_kernel kernel = make_kernel(source, "-cl-kernel-arg-info");
  EXPECT_EQ(query_text(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_NAME), "table");
  EXPECT_EQ(query_text(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "float4*");
  EXPECT_EQ(query<cl_bitfield>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  EXPECT_EQ(clGetKernelArgInfo(make_kernel(source), 0, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
}

TEST_F(Kernels, TellOfTheirGroupsAndSubgroups) {
  cl_kernel kernel = make_kernel("kernel void k(local int *tile) {}");
  clSetKernelArg(kernel, 0, 400, nullptr);
  EXPECT_EQ(query<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 400U);
  const Sizes group{10, 7, 1};
  EXPECT_EQ(query<std::size_t>(clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                               sizeof group, group.data()),
            3U);
  const std::size_t count = 4;
  EXPECT_EQ(query<Sizes>(clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
                         sizeof count, &count),
            (Sizes{128, 1, 1}));
}

TEST_F(Launches, TakeTheArgumentsOfTheirMoment) {
  cl_mem data = make_buffer({0});
  cl_kernel kernel = adder(data, 1);
  cl_kernel clone = clCloneKernel(kernel, nullptr);
  cl_event gate = clCreateUserEvent(context, nullptr);
  clEnqueueTask(queue, kernel, 1, &gate, nullptr);
  set_argument(kernel, 1, 100);
  launch(kernel, 1);
  launch(clone, 1);
  clReleaseKernel(kernel);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(read(data), Ints{102});
}

TEST_F(Launches, NeedEveryArgumentSetAndAlive) {
  cl_kernel kernel = make_kernel(add_source);
  cl_mem data = make_buffer({0});
  set_argument(kernel, 0, data);
  expect_refusal(launch(kernel, 1), CL_INVALID_KERNEL_ARGS, "(`int amount`) of kernel `k` has not been set",
                 Kind::invalid_launch);
  set_argument(kernel, 1, 1);
  clReleaseMemObject(data);
  expect_refusal(launch(kernel, 1), CL_INVALID_MEM_OBJECT, "has been released", Kind::use_after_free);
}

TEST_F(Launches, GeometryHasItsErrorCodes) {
  cl_kernel kernel = make_kernel("kernel void k(local int *tile) {}");
  clSetKernelArg(kernel, 0, 4, nullptr);
  const auto expect_code = [&](cl_uint dimensions, Sizes offset, Sizes threads, Sizes group,
                               cl_int expected) {
    EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset.data(), threads.data(), group.data(),
                                     0, nullptr, nullptr),
              expected);
    if (expected != CL_SUCCESS) expect_finding(Kind::invalid_launch, "");
  };
  expect_code(0, {}, {1}, {1}, CL_INVALID_WORK_DIMENSION);
  expect_code(4, {}, {1}, {1}, CL_INVALID_WORK_DIMENSION);
  expect_code(1, {}, {10}, {4}, CL_INVALID_WORK_GROUP_SIZE);
  expect_code(2, {}, {64, 64}, {64, 64}, CL_INVALID_WORK_GROUP_SIZE);
  expect_code(1, {SIZE_MAX}, {4}, {4}, CL_INVALID_GLOBAL_OFFSET);
  expect_code(1, {}, {0}, {4}, CL_SUCCESS);
  clSetKernelArg(kernel, 0, 65540, nullptr);
  expect_code(1, {}, {4}, {4}, CL_OUT_OF_RESOURCES);
}

TEST_F(Launches, ConflictWithMapsOnlyByWhatTheyDo) {
  cl_mem data = make_buffer({1});
  cl_kernel reader = make_kernel("kernel void k(global int *in, global int *out) { *out = *in; }");
  set_argument(reader, 0, data);
  set_argument(reader, 1, make_buffer({0}));
  void* mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr, nullptr);
  launch(reader, 1);
  EXPECT_TRUE(take_findings().empty());
  launch(adder(data, 1), 1);
  expect_finding(Kind::api_misuse, "kernel `k` writes `data` while it is mapped for reading");
  clEnqueueUnmapMemObject(queue, data, mapped, 0, nullptr, nullptr);

  clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr, nullptr);
  clEnqueueTask(queue, reader, 0, nullptr, nullptr);
  expect_finding(Kind::api_misuse, "kernel `k` is given `in` while it is mapped for writing");
}

TEST_F(Launches, FollowPointersInSharedVirtualMemory) {
  struct Node {
    Node* next;
    cl_int value;
  };
  cl_kernel kernel = make_kernel(R"(typedef struct Node { global struct Node *next; int value; } Node;
    kernel void k(global Node *head) { head->next->value += head->value; })",
                                 "-cl-std=CL2.0");
  auto* const nodes = static_cast<Node*>(clSVMAlloc(context, 0, 2 * sizeof(Node), 0));
  clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, nodes, 2 * sizeof(Node), 0, nullptr, nullptr);
  nodes[0] = {nullptr, 1};
  nodes[1] = {nodes, 2};
  clEnqueueSVMUnmap(queue, nodes, 0, nullptr, nullptr);
  clSetKernelArgSVMPointer(kernel, 0, nodes + 1);
  launch(kernel, 1);
  clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, nodes, sizeof(Node), 0, nullptr, nullptr);
  EXPECT_EQ(nodes[0].value, 3);
}

}  // namespace
}  // namespace gridsan
