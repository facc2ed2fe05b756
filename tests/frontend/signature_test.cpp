#include "fixture.hpp"

namespace gridsan::opencl {
namespace {

using enum ScalarType;
using Scalars = std::vector<std::pair<std::uint32_t, ScalarType>>;

Scalars scalars_of(const Parameter& parameter) {
  Scalars scalars;
  for (const auto& [offset, type] : parameter.element.scalars) scalars.emplace_back(offset, type);
  return scalars;
}

std::vector<Parameter> parameters_of(const std::string& text, const std::string& options = "") {
  return built(text, options).kernels.at(0).parameters;
}

TEST(Signature, ListsDefinedKernelsInOrderWithTheirPositions) {
  const auto kernels = built(
                           "kernel void second(int n);\n"
                           "void helper(void) {}\n"
                           "kernel void first(void) { second(1); }\n"
                           "kernel void second(\n  int count) {}\n")
                           .kernels;
  ASSERT_EQ(kernels.size(), 2);
  EXPECT_EQ(kernels[0].name, "first");
  EXPECT_EQ(kernels[0].position, (SourcePosition{"test.cl", 3, 13}));
  EXPECT_EQ(kernels[0].argument_bytes, 0);
  EXPECT_EQ(kernels[1].parameters.at(0).name, "count");
  EXPECT_EQ(kernels[1].parameters.at(0).position, (SourcePosition{"test.cl", 5, 7}));
}

TEST(Signature, PlacesArgumentsAtTheirNaturalAlignment) {
  const KernelSignature kernel =
      built("kernel void k(char a, float3 b, short c, global int* d, sampler_t e, uchar2 f) {}")
          .kernels.at(0);
  std::vector<std::pair<int, int>> places;
  places.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) places.emplace_back(parameter.offset, parameter.size);
  EXPECT_EQ(places, (decltype(places){{0, 1}, {16, 16}, {32, 2}, {40, 8}, {48, 8}, {56, 2}}));
  EXPECT_EQ(kernel.argument_bytes, 58);
  EXPECT_EQ(kernel.parameters[4].kind, ParameterKind::sampler);
}

TEST(Signature, DescribesPointers) {
  const auto parameters = parameters_of(
      "typedef float real;\n"
      "kernel void k(global const float4* restrict a, local volatile unsigned int* b, constant real* c,\n"
      "              global void* d, global signed char e[]) {}");
  EXPECT_EQ(parameters[0].type_name, "float4*");
  EXPECT_EQ(parameters[0].spelling, "global const float4 *");
  EXPECT_TRUE(parameters[0].is_const && parameters[0].is_restrict && !parameters[0].is_volatile);
  EXPECT_EQ(parameters[1].type_name, "uint*");
  EXPECT_EQ(parameters[1].kind, ParameterKind::shared);
  EXPECT_TRUE(parameters[1].is_volatile);
  EXPECT_EQ(parameters[2].spelling, "constant real *");
  EXPECT_EQ(parameters[2].space, Space::constant);
  EXPECT_TRUE(parameters[2].is_const);
  EXPECT_EQ(scalars_of(parameters[3]), (Scalars{{0, u8}}));
  EXPECT_EQ(parameters[4].type_name, "char*");
}

TEST(Signature, FlattensStructsAroundTheirPadding) {
  const auto parameters = parameters_of(
      "typedef struct { char tag; int3 v; struct { ushort a[2]; } inner; union { char c; double d; long l; } "
      "u; } S;"
      "struct __attribute__((packed)) P { uchar a; ulong b; enum { minus = -1 } e; };"
      "kernel void k(S value, global struct P* packed, global half* halves) {}");
  EXPECT_EQ(parameters[0].element.size, 48);
  EXPECT_EQ(scalars_of(parameters[0]),
            (Scalars{{0, i8}, {16, i32}, {20, i32}, {24, i32}, {32, u16}, {34, u16}, {40, f64}}));
  EXPECT_EQ(parameters[1].type_name, "struct P*");
  EXPECT_EQ(scalars_of(parameters[1]), (Scalars{{0, u8}, {1, u64}, {9, i32}}));
  EXPECT_EQ(scalars_of(parameters[2]), (Scalars{{0, f16}}));
}

TEST(Signature, TakesAtomicsAsTheirValuesAndOpaqueStructsAsBytes) {
  const auto parameters = parameters_of(
      "struct Opaque; kernel void k(global atomic_uint* a, global struct Opaque* b) {}", "-cl-std=CL2.0");
  EXPECT_EQ(scalars_of(parameters[0]), (Scalars{{0, u32}}));
  EXPECT_EQ(parameters[1].element.size, 1);
}

TEST(Signature, FindsAnImagesChannelTypeThroughCallees) {
  const auto parameters = parameters_of(
      "uint4 inner(int2 at, image2d_t image) { return read_imageui(image, at); }\n"
      "uint4 outer(image2d_t image) { return inner(0, image); }\n"
      "kernel void k(image2d_t a, write_only image3d_t b, read_write image1d_array_t c) {\n"
      "  write_imagei(b, 0, as_int4(outer(a)));\n"
      "}",
      "-cl-std=CL3.0");
  EXPECT_EQ(scalars_of(parameters[0]), (Scalars{{0, u32}, {4, u32}, {8, u32}, {12, u32}}));
  EXPECT_EQ(parameters[0].type_name, "image2d_t");
  EXPECT_EQ(parameters[0].image_access, ImageAccess::read);
  EXPECT_EQ(parameters[1].element.scalars.at(0).type, i32);
  EXPECT_EQ(parameters[1].spelling, "write_only image3d_t");
  EXPECT_EQ(parameters[1].image_shape, ImageShape::volume);
  EXPECT_EQ(parameters[2].element.scalars.at(0).type, f32);
  EXPECT_EQ(parameters[2].image_shape, ImageShape::line_array);
  EXPECT_EQ(parameters[2].image_access, ImageAccess::read_write);
}

TEST(Signature, ReadsAttributes) {
  const KernelSignature kernel =
      built("kernel __attribute__((reqd_work_group_size(2 * 4, 2, 1), vec_type_hint(uint4))) void k(void) {}")
          .kernels.at(0);
  EXPECT_EQ(kernel.required_group_size, (Dim3{8, 2, 1}));
  EXPECT_EQ(kernel.attributes, "reqd_work_group_size(8,2,1) vec_type_hint(uint4)");
}

}  // namespace
}  // namespace gridsan::opencl
