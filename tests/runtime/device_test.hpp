// A device to test against, and short ways to give it work.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "findings/collector.hpp"
#include "runtime/device.hpp"

namespace gridsan {

using Events = std::vector<std::shared_ptr<Event>>;

inline LazyLocation at_line(std::uint32_t line) {
  return [line] { return Location{.file = "host.c", .line = line}; };
}

class DeviceTest : public testing::Test {
 protected:
  explicit DeviceTest(const Settings& settings = {}) : device(opencl_rules, settings, sink) {}

  std::shared_ptr<Event> fill(Queue& into, std::uint64_t offset, std::uint64_t size, std::uint8_t value,
                              const Events& after = {}) {
    const FillCommand command{
        .to = {.memory = buffer, .offset = offset}, .extent = {size, 1, 1}, .pattern = {std::byte{value}}};
    return into.submit(command, after, "fill", at_line(10));
  }

  std::shared_ptr<Event> read(Queue& from, std::uint64_t offset, std::uint64_t size,
                              const Events& after = {}) {
    const CopyCommand command{
        .from = {.memory = buffer, .offset = offset}, .to = {.host = host.data()}, .extent = {size, 1, 1}};
    return from.submit(command, after, "read", at_line(20));
  }

  [[nodiscard]] std::vector<Finding> findings() const { return sink.results().findings; }

  [[nodiscard]] std::vector<std::string> kinds() const {
    std::vector<std::string> names;
    for (const Finding& finding : findings()) names.emplace_back(info(finding.kind).name);
    return names;
  }

  static constexpr std::uint32_t crowd = 100'000;

  Collector sink;
  Device device;
  Memory buffer = device.allocate({.size = crowd, .created = at_line(1)});
  std::shared_ptr<Queue> queue = device.create_queue(QueueOrder::in_order);
  std::vector<std::byte> host = std::vector<std::byte>(crowd);
};

}  // namespace gridsan
