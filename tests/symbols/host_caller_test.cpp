#include "symbols/host_caller.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>

#include "symbols/native_frames.hpp"

namespace gridsan {
namespace {

TEST(HostCaller, GivesTheLineOfTheCall) {
  const auto [caller, line] = std::pair(host_caller(), __LINE__);
  const Location place = caller().value();
  EXPECT_THAT(place.file, testing::EndsWith("/host_caller_test.cpp"));
  EXPECT_TRUE(std::filesystem::exists(place.file));
  EXPECT_EQ(place.line, line);
}

TEST(HostCaller, SkipsSystemHeadersThatWereInlined) {
  const auto [caller, line] = std::pair(std::invoke(host_caller), __LINE__);
  EXPECT_EQ(caller().value().line, line);
}

TEST(HostCaller, SkipsFramesInSystemHeaders) {
  static std::function<LazyLocation()> wrapped = host_caller;
  const auto [caller, line] = std::pair(wrapped(), __LINE__);
  EXPECT_EQ(caller().value().line, line);
}

TEST(HostCaller, FallsBackOnTheExecutable) {
  int not_code = 0;
  const Location place = locate_user_frame(std::array<void*, 1>{&not_code});
  EXPECT_THAT(place.file, testing::EndsWith("/symbols_tests"));
  EXPECT_EQ(place.line, 0U);
}

}  // namespace
}  // namespace gridsan
