// The two intrinsics that the host may call too. The front end renames them to these.
#include <atomic>
#include <cstdint>

#include "api/sycl/host_watch.hpp"
#include "engine/scalar_ops.hpp"

namespace sycl::detail {
namespace {

template <class Word>
std::uint64_t apply(void* address, GridsanOperator op, GridsanType type, std::uint64_t value,
                    std::uint64_t expected) {
  const std::atomic_ref word(*static_cast<Word*>(address));
  Word old = op == gridsan_op_compare_exchange ? static_cast<Word>(expected) : word.load();
  if (op == gridsan_op_store || op == gridsan_op_exchange) return word.exchange(static_cast<Word>(value));
  if (op == gridsan_op_compare_exchange)
    word.compare_exchange_strong(old, static_cast<Word>(value));
  else if (op != gridsan_op_load)
    while (!word.compare_exchange_weak(old, static_cast<Word>(gridsan::combine(op, type, old, value)))) {
    }
  return old;
}

}  // namespace

extern "C" void __gridsan_sycl_fence(int /*fenced*/, int order, int /*scope*/) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if ((order & gridsan_order_acquire) != 0) note_host_wait();
}

extern "C" std::uint64_t __gridsan_sycl_atomic(void* address, GridsanOperator op, GridsanType type,
                                               std::uint64_t value, std::uint64_t expected, int order,
                                               int /*failure_order*/, int scope) {
  __gridsan_sycl_fence(0, order, scope);
  switch (gridsan::size_of(type)) {
    case 1: return apply<std::uint8_t>(address, op, type, value, expected);
    case 2: return apply<std::uint16_t>(address, op, type, value, expected);
    case 4: return apply<std::uint32_t>(address, op, type, value, expected);
    default: return apply<std::uint64_t>(address, op, type, value, expected);
  }
}

}  // namespace sycl::detail
