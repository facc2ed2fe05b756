// Coarse-grained shared virtual memory. An allocation is a MemObject that has no handle.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "api/opencl/memory.hpp"

namespace gridsan::opencl {

/// The allocation that `pointer` is in, or null. Refuses one that has been freed.
std::shared_ptr<MemObject> find_svm(const void* pointer, std::string_view argument);

/// The same, but null for one that has been freed.
std::shared_ptr<MemObject> find_live_svm(const void* pointer);

/// Refuses what leaves the allocation.
Box svm_box(const MemObject& allocation, const void* pointer, std::string_view argument, std::uint64_t size);

std::vector<std::shared_ptr<MemObject>> unfreed_svm();

}  // namespace gridsan::opencl
