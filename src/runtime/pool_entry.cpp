// The one function behind <gridsan/pool.h>, which finds it by name.
#include <fmt/core.h>
#include <gridsan/pool.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdio>
#include <exception>

#include "runtime/pools.hpp"
#include "runtime/process.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan {
namespace {

constexpr std::size_t known_flags = GRIDSAN_POOL_KEEPS_CONTENTS | GRIDSAN_POOL_KERNELS_ADD_OFFSETS;

std::atomic<bool> has_pools = false;

struct Request {
  int what;
  std::size_t pool_or_flags;
  const void* pointer;
  std::size_t offset;
  std::size_t size;
  LazyLocation caller = host_caller();

  [[nodiscard]] std::uint64_t address() const { return std::bit_cast<std::uint64_t>(pointer); }
  [[nodiscard]] bool is_for_buffer() const { return what == gridsan_pool_request_create_in_buffer; }

  [[nodiscard]] Finding misuse(std::string message, std::string help) const {
    return {.kind = Kind::api_misuse,
            .message = std::move(message),
            .location = caller(),
            .help = std::move(help)};
  }
};

/// Its memory is null if the device has none there.
Pools::Arena arena_on(const Device& device, const Request& request) {
  Pools::Arena arena{.offset = request.offset,
                     .size = request.size,
                     .keeps_contents = (request.pool_or_flags & GRIDSAN_POOL_KEEPS_CONTENTS) != 0,
                     .kernels_add_offsets = (request.pool_or_flags & GRIDSAN_POOL_KERNELS_ADD_OFFSETS) != 0};
  if (request.is_for_buffer()) {
    const Device::Buffers buffers = device.buffers();
    if (buffers.find != nullptr) arena.memory = buffers.find(request.pointer);
    arena.kernels_add_offsets |= buffers.are_bound_whole;
  } else {
    arena.memory = device.find(request.address());
    if (arena.memory) arena.origin = request.address() - arena.memory->address;
  }
  if (arena.memory && arena.memory->image) arena.memory = nullptr;
  return arena;
}

std::optional<Finding> objection_to(const Pools::Arena& arena, const Request& request) {
  const MemoryObject& memory = *arena.memory;
  const std::uint64_t start = arena.origin + arena.offset;
  if (memory.storage && start <= memory.size && arena.size <= memory.size - start) return std::nullopt;
  Finding finding = request.misuse(
      fmt::format("a pool of {} at offset {} does not fit its allocation of {}", counted(arena.size, "byte"),
                  static_cast<std::int64_t>(start), counted(memory.size, "byte")),
      "sizes and offsets count bytes");
  if (!memory.storage) {
    finding.kind = Kind::use_after_free;
    finding.message = "a pool is created in memory that has been freed";
    finding.help = "create the pool after its memory";
    finding.relate(memory.freed, "freed here");
  }
  finding.relate(memory.created, "allocated here");
  return finding;
}

Finding describe_unknown_memory(const Request& request) {
  if (request.is_for_buffer())
    return request.misuse(
        "a pool is created in what is no live OpenCL or Metal buffer",
        "pass the handle itself, and not its address; a pointer goes to gridsan_pool_create");
  return request.misuse(
      "a pool is created in memory that CUDA, SYCL's USM or OpenCL's SVM has not allocated",
      "ordinary host memory needs no marks; a buffer goes to gridsan_pool_create_in_buffer");
}

/// 0 if there is no pool. Each API's device has addresses of its own, so one that objects may be the wrong
/// one.
Pools::Number create(const Request& request) {
  if (request.size == 0) return 0;
  std::optional<Finding> objection;
  for (Device* device : process_devices()) {
    const Pools::Arena arena = arena_on(*device, request);
    if (!arena.memory) continue;
    objection = objection_to(arena, request);
    if (objection) continue;
    has_pools = true;
    return device->pools().create(arena, request.caller).value_or(0);
  }
  report_in_process(objection ? std::move(*objection) : describe_unknown_memory(request));
  return 0;
}

/// False if the pool is not one of these.
bool pass_on(const Request& request, Pools& pools) {
  const Pools::Number pool = request.pool_or_flags;
  const Pools::Start address{request.address(), true};
  const bool is_null = request.pointer == nullptr;
  switch (request.what) {
    case gridsan_pool_request_alloc:
      return is_null || pools.hand_out(pool, address, request.size, request.caller);
    case gridsan_pool_request_alloc_at:
      return pools.hand_out(pool, {request.offset}, request.size, request.caller);
    case gridsan_pool_request_free: return is_null || pools.take_back(pool, address, request.caller);
    case gridsan_pool_request_free_at: return pools.take_back(pool, {request.offset}, request.caller);
    case gridsan_pool_request_reset: return pools.take_back_all(pool, request.caller);
    case gridsan_pool_request_pause: return pools.pause(pool);
    case gridsan_pool_request_resume: return pools.resume(pool, request.caller);
    default: return pools.destroy(pool);
  }
}

Pools::Number serve(const Request& request) {
  const bool creates = request.what == gridsan_pool_request_create || request.is_for_buffer();
  if (request.what > gridsan_pool_request_destroy ||
      (creates && (request.pool_or_flags & ~known_flags) != 0)) {
    report_in_process({.kind = Kind::unsupported,
                       .message = "this version of gridsan does not know this call of a pool's, or its flags",
                       .location = request.caller()});
    return 0;
  }
  if (creates) return create(request);
  if (std::ranges::none_of(process_devices(), [&](Device* each) { return pass_on(request, each->pools()); }))
    report_in_process(request.misuse("the pool has been destroyed", "destroy it once, after its last mark"));
  return 0;
}

/// A library's destructor runs after the program's static destructors, which may still hand blocks back.
[[gnu::destructor]] void report_leaks() {
  if (!has_pools) return;
  for (Device* device : process_devices()) device->pools().report_leaks();
}

}  // namespace

extern "C" std::size_t gridsan_pool_entry(int request, std::size_t pool_or_flags, const void* pointer,
                                          std::size_t offset, std::size_t size) noexcept {
  try {
    return serve({request, pool_or_flags, pointer, offset, size});
  } catch (const std::exception& error) {
    for (const char* part : {"gridsan: a pool's mark is lost: ", error.what(), "\n"})
      std::fputs(part, stderr);
    return 0;
  }
}

}  // namespace gridsan
