#include "values/arguments.hpp"

#include <gmock/gmock.h>

#include "findings/collector.hpp"

namespace gridsan {
namespace {

TEST(Arguments, AnUnwrittenReferenceIsNotSpeltAsANumber) {
  const Parameter reference{.name = "n",
                            .kind = ParameterKind::buffer,
                            .space = Space::constant,
                            .size = 8,
                            .element = {.size = 4, .scalars = {{0, ScalarType::i32}}},
                            .is_reference = true};
  const KernelSignature kernel{.parameters = {reference}, .argument_bytes = 8};
  Collector findings;
  Device device(opencl_rules, {}, findings);
  EXPECT_THAT(bind_arguments(kernel, {"1:uninit"}, {}, device).spellings, testing::ElementsAre("n=1:uninit"));
}

}  // namespace
}  // namespace gridsan
