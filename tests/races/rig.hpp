#pragma once

#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "frontend/opencl/compile.hpp"
#include "runtime/device.hpp"

namespace gridsan::test {

/// One OpenCL kernel, whose parameters are all buffers, on a device of its own.
class Rig : private FindingSink {
 public:
  Rig(const std::string& source, std::vector<std::string> options, unsigned workers)
      : device_(opencl_rules, {.workers = workers}, *this),
        queue_(device_.create_queue(QueueOrder::in_order)) {
    options.emplace_back("-cl-std=CL2.0");
    opencl::BuildResult built =
        opencl::build({.name = "test.cl", .text = source, .options = std::move(options)},
                      opencl::target_of(device_.profile()));
    if (built.status != opencl::BuildStatus::ok) throw std::runtime_error(built.log);
    program_ = device_.load(std::move(built.module));
  }

  Memory buffer(std::span<const std::byte> contents) {
    Memory memory = device_.allocate({.size = contents.size()});
    std::memcpy(memory->storage->data(), contents.data(), contents.size());
    memory->storage->mark_defined(0, contents.size());
    return memory;
  }

  Memory unwritten(std::size_t bytes) { return device_.allocate({.size = bytes}); }
  [[nodiscard]] const KernelModule& module() const { return program_->module(); }

  Memory zeros(std::size_t bytes) { return buffer(std::vector<std::byte>(bytes)); }

  std::vector<Finding> launch(std::uint64_t groups, std::uint64_t group_size,
                              const std::vector<Memory>& buffers) {
    Arguments arguments{.shared_bytes = std::vector<std::uint64_t>(buffers.size())};
    for (const Memory& memory : buffers) {
      const auto address = std::as_bytes(std::span(&memory->address, 1));
      arguments.block.insert(arguments.block.end(), address.begin(), address.end());
    }
    const LaunchShape shape{.threads = {groups * group_size, 1, 1}, .group_size = Dim3{group_size, 1, 1}};
    queue_->submit(std::get<LaunchCommand>(device_.prepare_launch(program_, 0, shape, arguments, {})), {},
                   "launch", {});
    queue_->finish({});
    return std::exchange(findings_, {});
  }

 private:
  void report(Finding finding) override { findings_.push_back(std::move(finding)); }
  void count_launch() override {}

  std::vector<Finding> findings_;
  Device device_;
  std::shared_ptr<Queue> queue_;
  std::shared_ptr<Program> program_;
};

}  // namespace gridsan::test
