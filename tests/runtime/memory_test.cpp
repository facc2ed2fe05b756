#include <new>

#include "device_test.hpp"

namespace gridsan {
namespace {

using testing::ElementsAre;
using Memories = DeviceTest;

std::vector<int> bytes_of(const Memory& memory) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(memory->storage->data());
  return {data, data + memory->size};
}

TEST_F(Memories, TheLastHandleFreesAnObject) {
  const std::uint64_t address = buffer->address;
  EXPECT_EQ(device.find(address + 5).get(), buffer.get());
  buffer = nullptr;
  EXPECT_EQ(device.find(address)->storage, nullptr);
}

TEST_F(Memories, AnExplicitFreeIsRemembered) {
  const std::uint64_t address = buffer->address;
  device.free(buffer, at_line(7));
  buffer = nullptr;
  EXPECT_EQ(device.find(address)->freed().value().line, 7U);
}

TEST_F(Memories, AFreeMustWaitForTheWorkThatUsesIt) {
  fill(*queue, 0, 4, 1);
  device.free(buffer, at_line(7));
  ASSERT_THAT(kinds(), ElementsAre("use-after-free"));
  EXPECT_EQ(findings()[0].related.at(0).location.line, 10U);
}

TEST_F(Memories, AFreeInTheQueueHasWaited) {
  fill(*queue, 0, 4, 1);
  queue->submit(MarkerCommand{.action = [this] { device.free(buffer, at_line(7)); }}, {}, "free", {});
  EXPECT_THAT(kinds(), testing::IsEmpty());
}

TEST_F(Memories, TheDeviceRunsOut) {
  EXPECT_THROW(device.allocate({.size = device.profile().global_bytes}), std::bad_alloc);
  EXPECT_NO_THROW(device.allocate({.size = 1}));
}

TEST_F(Memories, FillsRepeatTheirPatternInEachRow) {
  const Memory box = device.allocate({.size = 12});
  const FillCommand command{.to = {.memory = box, .offset = 1, .row_pitch = 6},
                            .extent = {4, 2, 1},
                            .pattern = {std::byte{1}, std::byte{2}}};
  queue->submit(command, {}, "fill", {});
  EXPECT_THAT(bytes_of(box), ElementsAre(0, 1, 2, 1, 2, 0, 0, 1, 2, 1, 2, 0));
  EXPECT_TRUE(box->storage->is_defined(7, 4));
  EXPECT_FALSE(box->storage->is_defined(5, 1));
}

TEST_F(Memories, CopiesCarryValuesAndDefinedness) {
  const Memory whole = device.allocate({.size = 6});
  const Memory part = device.allocate({.storage = whole->storage, .offset = 2, .size = 4});
  host[0] = std::byte{9};
  queue->submit(CopyCommand{.from = {.host = host.data()}, .to = {.memory = buffer}, .extent = {1, 1, 1}}, {},
                "write", {});
  queue->submit(
      CopyCommand{.from = {.memory = buffer}, .to = {.memory = part, .offset = 1}, .extent = {2, 1, 1}}, {},
      "copy", {});
  EXPECT_THAT(bytes_of(whole), ElementsAre(0, 0, 0, 9, 0, 0));
  EXPECT_TRUE(whole->storage->is_defined(3, 1));
  EXPECT_FALSE(whole->storage->is_defined(4, 1));
}

TEST_F(Memories, WhatTheHostCanWriteIsDefined) {
  queue->submit(HostAccessCommand{.place = {.memory = buffer}, .extent = {8, 1, 1}, .reads = true}, {}, "map",
                {});
  EXPECT_FALSE(buffer->storage->is_defined(0, 8));
  queue->submit(HostAccessCommand{.place = {.memory = buffer}, .extent = {8, 1, 1}, .writes = true}, {},
                "map", {});
  EXPECT_TRUE(buffer->storage->is_defined(0, 8));
}

}  // namespace
}  // namespace gridsan
