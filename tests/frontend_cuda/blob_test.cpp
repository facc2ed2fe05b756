#include "frontend/blob/blob.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

#include "frontend/cuda/compile.hpp"

namespace gridsan::cuda {
namespace {

std::string example() {
  return write_blob({.is_relocatable = true, .bitcode = "no bitcode", .sources = {{"/k.cu", "text"}}});
}

TEST(Blob, TellsItsOwnLengthAndKeepsWhatItHolds) {
  const std::string embedded = example() + "what follows in the object";
  const std::string_view blob = blob_at(embedded.data()).value();
  EXPECT_EQ(blob, example());
  EXPECT_TRUE(is_relocatable(blob));
  EXPECT_EQ(read_blob(blob).bitcode, "no bitcode");
  EXPECT_EQ(read_blob(blob).sources.at("/k.cu"), "text");
}

TEST(Blob, AnythingElseIsRefused) {
  EXPECT_FALSE(blob_at("another compiler's machine code"));
  const std::string blob = example();
  EXPECT_THROW(compile(std::vector<std::string_view>{blob}), std::runtime_error);
  for (std::size_t length = 0; length < blob.size(); ++length)
    EXPECT_THROW(read_blob(blob.substr(0, length)), std::runtime_error);
}

}  // namespace
}  // namespace gridsan::cuda
