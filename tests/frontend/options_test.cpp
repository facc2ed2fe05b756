#include "fixture.hpp"

namespace gridsan::opencl {
namespace {

/// Whether the preprocessor finds `condition` true.
bool holds(const std::string& condition, const std::string& options, const Target& target = cl30()) {
  const auto text = "#if " + condition + "\nkernel void k(void) {}\n#endif\n";
  return !module_of(build(source_of(text, options), target)).kernels.empty();
}

TEST(Options, SplitAtSpacesOutsideQuotes) {
  EXPECT_THAT(split_options(" -DA=1\t-I \"a b\"\n-DB=\"x + y\" "),
              ElementsAre("-DA=1", "-I", "a b", "-DB=x + y"));
  EXPECT_THAT(split_options(R"(-DS=\"text\" -DC=' ' -Ia\ b)"),
              ElementsAre(R"(-DS="text")", "-DC=' '", "-Ia b"));
  EXPECT_THAT(split_options(""), ElementsAre());
}

TEST(Options, DefineMacrosInOrder) {
  EXPECT_TRUE(holds("A == 1 && B == 7 && !defined(C) && F(2) == 4", "-DA -D B=7 -DC -UC -DF(x)=x*x"));
}

TEST(Options, ThoseThatOptimiseLeaveTheCodeAlone) {
  const std::string text = "kernel void k(global float* x) { int u; x[0] = x[1] / x[2] + sin(x[3]) * u; }";
  EXPECT_EQ(
      built(text).bitcode,
      built(text,
            "-O3 -cl-opt-disable -cl-fast-relaxed-math -cl-mad-enable -cl-no-signed-zeros -g "
            "-cl-finite-math-only -cl-unsafe-math-optimizations -cl-denorms-are-zero -cl-strict-aliasing "
            "-cl-fp32-correctly-rounded-divide-sqrt -cl-kernel-arg-info -cl-no-subgroup-ifp")
          .bitcode);
  EXPECT_TRUE(holds("__FAST_RELAXED_MATH__", "-cl-fast-relaxed-math"));
  EXPECT_FALSE(holds("defined(__FAST_RELAXED_MATH__)", ""));
}

TEST(Options, SinglePrecisionConstants) {
  const std::string text = "_Static_assert(sizeof(1.0) == 4, \"\");";
  built(text, "-cl-single-precision-constant");
  failure_of(try_build(text));
}

TEST(Options, ControlWarnings) {
  const std::string text = "#warning careful\n";
  EXPECT_THAT(try_build(text).log, HasSubstr("test.cl:1:2: warning: careful"));
  built(text, "-w");
  EXPECT_THAT(failure_of(try_build(text, "-Werror")), HasSubstr("error: careful"));
}

TEST(Options, BadOnesAreNamed) {
  for (const std::string option : {"-cl-nonsense", "-D", "-I", "-cl-std=CL9.9", "-load", "file.cl"}) {
    const BuildResult result = try_build("", option);
    EXPECT_EQ(result.status, BuildStatus::bad_options) << option;
    EXPECT_THAT(result.log, HasSubstr(option));
  }
}

TEST(Options, TheDefaultLanguageIsTheHighestBefore2) {
  EXPECT_TRUE(holds("__OPENCL_C_VERSION__ == 120 && __OPENCL_VERSION__ == 300", ""));
  EXPECT_TRUE(holds("__OPENCL_C_VERSION__ == 110 && __OPENCL_VERSION__ == 110", "", {110, {100, 110}, {}}));
  for (const auto& [name, number] : {std::pair{"1.0", "100"}, {"1.1", "110"}, {"2.0", "200"}, {"3.0", "300"}})
    EXPECT_TRUE(holds(std::string("__OPENCL_C_VERSION__ == ") + number, std::string("-cl-std=CL") + name));
}

TEST(Options, ALanguageThatTheDeviceLacksFailsTheBuild) {
  EXPECT_THAT(failure_of(build(source_of("", "-cl-std=CL2.0"), target_of(load_profile("generic-cl12")))),
              HasSubstr("cannot build -cl-std=CL2.0; it has CL1.0, CL1.1, CL1.2"));
}

TEST(Options, NonUniformGroupsNeedVersion2) {
  const auto allows = [](const std::string& options) {
    return built("kernel void k(void) {}", options).kernels.at(0).allows_non_uniform_groups;
  };
  EXPECT_FALSE(allows(""));
  EXPECT_TRUE(allows("-cl-std=CL2.0"));
  EXPECT_TRUE(allows("-cl-std=CL3.0"));
  EXPECT_FALSE(allows("-cl-std=CL3.0 -cl-uniform-work-group-size"));
}

TEST(Options, MacrosDescribeTheDeviceAndNothingElse) {
  EXPECT_TRUE(holds("__IMAGE_SUPPORT__ && __ENDIAN_LITTLE__ && cl_khr_fp64 && cl_khr_subgroups", ""));
  EXPECT_FALSE(holds("defined(__NVPTX__) || defined(__PTX__) || defined(__CUDA_ARCH__)", ""));
  EXPECT_TRUE(holds("__opencl_c_subgroups && __opencl_c_fp64", "-cl-std=CL3.0"));
  EXPECT_FALSE(holds("defined(__opencl_c_pipes) || defined(__opencl_c_device_enqueue)", "-cl-std=CL3.0"));
  EXPECT_FALSE(holds("defined(cl_khr_subgroups)", "", target_of(load_profile("generic-cl12"))));
  EXPECT_FALSE(holds("defined(cl_khr_fp64) || defined(cl_khr_fp16)", "", {120, {120}, {}}));
}

}  // namespace
}  // namespace gridsan::opencl
