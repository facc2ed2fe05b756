#include <gmock/gmock.h>

#include <thread>

#include "frontend/metal/compile.hpp"

namespace gridsan::metal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Status = BuildResult::Status;
using Words = std::vector<std::string>;

Library library_of(const std::string& text, Words options = {}) {
  return Library(
      {.name = "test.metal", .text = "using namespace metal; " + text, .options = std::move(options)});
}

template <typename Item, typename Describe>
Words each(const std::vector<Item>& items, Describe describe) {
  Words words;
  words.reserve(items.size());
  for (const Item& item : items) words.push_back(std::invoke(describe, item));
  return words;
}

KernelSignature signature_of(const std::string& text, ConstantValues constants = {}) {
  const BuildResult built = library_of(text).build({.kernels = {"k"}, .constants = std::move(constants)});
  EXPECT_EQ(built.log, "");
  return built.module.kernels.at(0);
}

std::string binding_of(const Parameter& parameter) {
  return parameter.name + "@" + std::to_string(*parameter.binding);
}

TEST(MetalLibrary, ListsFunctionsInOrderByTheNamesThatAHostUses) {
  const Library library = library_of(R"(
    template <class T, int N> kernel void fill(device T* out) { *out = N; }
    typedef decltype(fill<half, 1>) fill_t;
    template [[host_name("fill_" "half")]] kernel fill_t fill<half, 1>;
    vertex float4 place() { return 0; }
    namespace inner { [[kernel]] void plain() {} }
    template [[host_name("fill_uint2")]] [[kernel]] void fill<uint2, 2>(device uint2*);
    template <> [[host_name("special")]] kernel void fill<int, 3>(device int*) {}
    fragment float4 paint() { return 0; }
    void helper() {})");
  ASSERT_EQ(library.log(), "");
  EXPECT_THAT(each(library.functions(), &Function::name),
              ElementsAre("fill_half", "place", "inner::plain", "fill_uint2", "special", "paint"));
  EXPECT_EQ(library.functions()[3].source_name, "fill<uint2, 2>");
  EXPECT_EQ(library.functions()[1].stage, Stage::vertex);
  EXPECT_EQ(library.functions()[5].stage, Stage::fragment);
  const BuildResult built = library.build({.kernels = {"special", "fill_half", "inner::plain"}});
  EXPECT_THAT(each(built.module.kernels, &KernelSignature::name),
              ElementsAre("special", "fill_half", "inner::plain"));
  EXPECT_EQ(library.build({.kernels = {"paint"}}).status, Status::unsupported);
  EXPECT_THAT(library.build({.kernels = {"helper"}}).log, HasSubstr("no function named `helper`"));
}

TEST(MetalLibrary, InstantiatesOnlyWhatIsAskedForAndOutlivesAnError) {
  const Library library = library_of(R"(
    template <int N> kernel void k() { static_assert(N == 1, "not one"); }
    template [[host_name("one")]] kernel void k<1>();
    template [[host_name("two")]] kernel void k<2>();)");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(library.build({.kernels = {"one"}}).status, Status::ok);
    const BuildResult built = library.build({.kernels = {"two"}});
    EXPECT_EQ(built.status, Status::failed);
    EXPECT_THAT(built.log, HasSubstr("test.metal:2:54: error: static assertion failed"));
  }
}

TEST(MetalLibrary, GivesTheSameCodeEachTimeAndToEachThread) {
  const Library library = library_of("kernel void k(device float2* v) { *v = normalize(*v); }");
  std::string other;
  std::thread thread([&] { other = library.build({.kernels = {"k"}}).module.bitcode; });
  const std::string own = library.build({.kernels = {"k"}}).module.bitcode;
  thread.join();
  EXPECT_NE(own, "");
  EXPECT_EQ(own, other);
}

TEST(MetalLibrary, TellsWhichConstantsAFunctionUses) {
  const Library library = library_of(R"(
    typedef ushort2 Size;
    constant Size size [[function_constant(7)]];
    constant bool extra [[function_constant(0)]];
    constant float gain [[function_constant(2)]];
    constant long unused [[function_constant(3)]];
    constant int area = size.x * size.y;
    float scale() { return is_function_constant_defined(gain) ? gain : 1; }
    kernel void k(device float* out, device int* more [[function_constant(extra)]]) { *out = area * scale(); })");
  EXPECT_THAT(each(library.constants(), &FunctionConstant::type_name),
              ElementsAre("ushort2", "bool", "float", "long"));
  const auto describe = [](const FunctionConstant& constant) {
    return constant.name + (constant.is_required ? "!" : "?") + std::to_string(constant.index);
  };
  EXPECT_THAT(each(library.constants_of("k"), describe), ElementsAre("extra!0", "gain?2", "size!7"));
}

TEST(MetalSignature, AResourceWithNoIndexTakesTheFirstFreeOneOfItsTable) {
  const KernelSignature kernel = signature_of(R"(
    constant bool on [[function_constant(0)]];
    constant bool off = !on;
    kernel void k(device int* a, device int* b [[buffer(0)]], constant int& c [[buffer(2)]], device int* d,
                  array<texture2d<float>, 2> t [[texture(1)]], texture3d<uint, access::write> u, sampler s,
                  threadgroup int* g, device int* yes [[buffer(9), function_constant(on)]],
                  device float* no [[buffer(9), function_constant(off)]]) {})",
                                              {{0, "\1"}});
  EXPECT_THAT(each(kernel.parameters, binding_of),
              ElementsAre("a@1", "b@0", "c@2", "d@3", "t[0]@1", "t[1]@2", "u@0", "s@0", "g@0", "yes@9"));
  EXPECT_EQ(kernel.parameters[6].image_shape, ImageShape::volume);
  EXPECT_EQ(kernel.parameters[6].image_access, ImageAccess::write);
  EXPECT_EQ(kernel.parameters[8].kind, ParameterKind::shared);
}

TEST(MetalSignature, DescribesTypesIdsAndBounds) {
  const KernelSignature kernel = signature_of(R"(
    struct Base { bfloat b; };
    struct Item : Base { bool flag; packed_half3 packed; float3 wide; atomic_uint count; };
    [[kernel, max_total_threads_per_threadgroup(8 * 16)]] void k(constant Item& item, const device half4* in,
        ushort2 at [[thread_position_in_grid]], uint lane [[thread_index_in_simdgroup]]) {})");
  EXPECT_THAT(each(kernel.parameters, &Parameter::spelling),
              ElementsAre("constant Item &", "device const half4 *"));
  const auto describe = [](const ValueLayout::Scalar& scalar) { return std::to_string(scalar.offset); };
  const ValueLayout& item = kernel.parameters[0].element;
  EXPECT_THAT(each(item.scalars, describe), ElementsAre("0", "2", "4", "6", "8", "16", "20", "24", "32"));
  EXPECT_EQ(item.scalars[0].type, ScalarType::bf16);
  EXPECT_EQ(item.size, 48);
  EXPECT_EQ(kernel.most_group_threads, 128);
  const auto describe_id = [](const IdParameter& id) {
    return id.type_name + " " + id.attribute + std::to_string(id.components);
  };
  EXPECT_THAT(each(kernel.ids, describe_id),
              ElementsAre("ushort2 thread_position_in_grid2", "uint thread_index_in_simdgroup0"));
}

TEST(MetalErrors, WhatMetalForbidsDoesNotCompile) {
  const std::vector<std::pair<const char*, const char*>> faults{
      {"kernel void k(uint2 a [[thread_position_in_grid]], uint b [[threads_per_grid]]) {}",
       "'b' is a uint, but 'a' is a uint2"},
      {"kernel void k(int a [[thread_position_in_grid]]) {}", "type 'int' is not valid for attribute"},
      {"kernel void k(uint4 a [[thread_position_in_grid]]) {}", "type 'uint4' is not valid"},
      {"kernel void k(uint2 a [[thread_index_in_threadgroup]]) {}", "type 'uint2' is not valid"},
      {"kernel void k(uint n [[buffer(0)]]) {}", "declare it as 'constant uint &n'"},
      {"struct S { int n; }; kernel void k(S s [[buffer(0)]]) {}", "declare it as 'constant S &s'"},
      {"kernel void k(float* a) {}", "must be in device, constant or threadgroup memory"},
      {"kernel void k(device int* a [[buffer(1)]], device int* b [[buffer(1)]]) {}",
       "'a' already has buffer index 1"},
      {"kernel void k(device int* a [[buffer(31)]]) {}", "from 0 to 30"},
      {"kernel void k(device int* a [[texture(0)]]) {}", "not valid for attribute 'texture'"},
      {"kernel int k() { return 0; }", "must return void"},
      {"kernel void k(device double* a) {}", "1:45: error: 'double' is not supported in Metal"},
      {"kernel void k(constant int* a) { *a = 1; }", "read-only"},
      {"kernel void k(device int* a) { threadgroup int* b = a; }", "'threadgroup int *'"},
      {"kernel void k(device float4* a, device int4* b) { *a = *b; }", "no viable overloaded '='"},
      {"kernel void k(device int* a) { *a = *a ? a : float2(0); }", "incompatible operand types"},
      {"int total; kernel void k() {}", "must be in the constant address space"},
      {"kernel void k() { static int calls; }", "must be in the constant address space"},
      {"kernel void k(device int* a) { constant int n = *a; }", "must be a constant expression"},
      {"struct S { S(int) {} }; kernel void k() { threadgroup S s(1); }",
       "threadgroup variable's constructor"},
      {"constant int a [[function_constant(0)]]; constant int b [[function_constant(0)]];",
       "'a' already has function constant index 0"},
      {"constant int a [[function_constant(0)]] = 1;", "with no initialiser"},
      {"constant int a = 1; kernel void k() { if (is_function_constant_defined(a)) return; }",
       "needs the name of a function constant"},
      {"int f(); constant int a = f(); kernel void k(device int* b) { *b = a; }", "cannot be worked out"},
      {"kernel void k() {} [[host_name(\"k\")]] kernel void l() {}", "already has a function named 'k'"},
      {"kernel void k(device int* a [[buffer(0) { threadgroup int b[2] = {", "error: "},
      {"kernel void k() { uint threadgroup = 1; }", "error: expected unqualified-id"},
      {"} ] ) device const & [[ constant int a[", "error: "},
      {"#include <missing>", "error: "},
  };
  for (const auto& [text, message] : faults) {
    const BuildResult built = library_of(text).build({.kernels = {"k"}});
    EXPECT_EQ(built.status, Status::failed) << text;
    EXPECT_THAT(built.log, HasSubstr(message)) << text;
  }
}

TEST(MetalOptions, MacrosReachTheSourceButNotTheLibrary) {
  EXPECT_EQ(
      library_of(
          "static_assert(T == 3 && N == 4 && __METAL_VERSION__ == 310); constant float4 v = abs(float4(T));",
          {"-DT=3", "-D", "N=4", "-ffast-math", "-O2"})
          .log(),
      "");
  EXPECT_EQ(library_of("static_assert(__METAL_VERSION__ == 240);", {"-std=macos-metal2.4"}).log(), "");
  EXPECT_THAT(library_of("", {"-std=c++17"}).log(), HasSubstr("names no version of Metal"));
  EXPECT_THAT(library_of("", {"-fplugin=x"}).log(), HasSubstr("is no option"));
  EXPECT_FALSE(library_of("", {"-I"}).is_valid());
}

}  // namespace
}  // namespace gridsan::metal
