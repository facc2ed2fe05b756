#include "engine/chunk_guard.hpp"

#include <algorithm>
#include <ranges>
#include <thread>

#include "engine/launch.hpp"

namespace gridsan {
namespace {

// Added to the launch's first lease, these mark a chunk as no worker's.
constexpr std::uint64_t changing_hands = 1;
constexpr std::uint64_t contended = 2;

enum class Claim : std::uint8_t { owned, shared, try_again };

template <class Condition>
void wait_until(const Condition& condition) {
  for (int spins = 0; !condition(); ++spins)
    if (spins > 1000) std::this_thread::yield();
}

bool is_contended(const Launch& launch, const Worker& worker, std::uint64_t owner) {
  return owner == launch.first_lease() + contended && !worker.is_alone;
}

/// The worker that still has this lease, or null.
Worker* holder_of(Launch& launch, std::uint64_t lease) {
  if (lease < launch.first_lease()) return nullptr;
  Worker& holder = launch.worker(lease / 4 % max_workers);
  return holder.lease.load(std::memory_order_acquire) == lease ? &holder : nullptr;
}

/// Changes a chunk's owner from `old_owner`, unless another worker is quicker. Once `await_release` has
/// returned, nothing else can touch the stamps, and so they can be given a slot.
template <class Wait>
bool change_owner(const Launch& launch, const Worker& worker, const Object& object, std::uint64_t chunk,
                  std::uint64_t old_owner, std::uint64_t new_owner, const Wait& await_release) {
  GlobalStamps& stamps = object.use->storage->shadow().stamps;
  if (stamps.packs()) stamps.make_room(worker.index);
  if (!std::atomic_ref(object.chunks[chunk].owner).compare_exchange_strong(old_owner, new_owner))
    return false;
  await_release();
  if (stamps.packs()) stamps.open(chunk, old_owner < launch.first_lease(), worker.index);
  return true;
}

bool take_over(const Launch& launch, Worker& worker, const Object& object, std::uint64_t chunk,
               std::uint64_t ended_lease) {
  object.use->chunks.add(chunk);
  if (GlobalStamps& stamps = object.use->storage->shadow().stamps; stamps.packs())
    worker.taken.push_back({&stamps, chunk});
  return change_owner(launch, worker, object, chunk, ended_lease,
                      worker.lease.load(std::memory_order_relaxed), [] {});
}

/// After `try_again`, the worker may have answered, and so have lost any other chunk.
Claim claim(Launch& launch, Worker& worker, const Object& object, std::uint64_t chunk) {
  const std::atomic_ref owner(object.chunks[chunk].owner);
  const std::uint64_t own_lease = worker.lease.load(std::memory_order_relaxed);
  const std::uint64_t lease = owner.load(std::memory_order_acquire);
  if (lease == own_lease) return Claim::owned;
  if (is_contended(launch, worker, lease)) return Claim::shared;
  if (lease == launch.first_lease() + changing_hands) {
    wait_until([&] { return worker.answer(), owner.load(std::memory_order_acquire) != lease; });
    return Claim::try_again;
  }

  Worker* const holder = holder_of(launch, lease);
  if (holder == nullptr)
    return take_over(launch, worker, object, chunk, lease) ? Claim::owned : Claim::try_again;
  const auto await_answer = [&] {
    const std::uint64_t question = ++holder->asked;
    wait_until([&] {
      return worker.answer(), holder->answered.load(std::memory_order_acquire) >= question ||
                                  holder_of(launch, lease) == nullptr;
    });
  };
  if (change_owner(launch, worker, object, chunk, lease, launch.first_lease() + changing_hands, await_answer))
    owner.store(launch.first_lease() + contended, std::memory_order_release);
  return Claim::try_again;
}

}  // namespace

bool try_lease(Launch& launch, Worker& worker, const Object& object, std::uint64_t chunk) {
  const std::uint64_t lease = std::atomic_ref(object.chunks[chunk].owner).load(std::memory_order_acquire);
  if (is_contended(launch, worker, lease) || lease == launch.first_lease() + changing_hands) return false;
  return holder_of(launch, lease) == nullptr && take_over(launch, worker, object, chunk, lease);
}

bool end_lease(Worker& worker) {
  std::size_t packed = 0;
  // Last first, so that the slots are used again in the same order, and neighbours stay neighbours.
  for (const auto& [stamps, chunk] : std::views::reverse(worker.taken))
    if (std::atomic_ref(stamps->chunks()[chunk].owner) == worker.lease && stamps->close(chunk, worker.index))
      ++packed;
  const bool is_a_good_share = 4 * packed > worker.taken.size();
  worker.taken.clear();
  worker.lease.store(0, std::memory_order_release);
  return is_a_good_share;
}

ChunkGuard::ChunkGuard(Launch& launch, Worker& worker, const Object& object, std::uint64_t offset,
                       std::uint64_t bytes) {
  if (object.use == nullptr) return;
  const auto lock_for = [&](std::uint64_t number) {
    ChunkLocks& locks = launch.chunk_locks();
    return &locks[(number + reinterpret_cast<std::uintptr_t>(object.use) / sizeof(StorageUse)) %
                  locks.size()];
  };
  const std::uint64_t start = object.storage_offset + offset;
  if (object.chunks == nullptr) {
    // With no stamps, only atomics need keeping apart, and each lies inside an aligned word.
    if (object.use->written) lock(lock_for(start / 8), nullptr);
    return;
  }

  const unsigned shift = object.granule_shift + chunk_shift;
  const std::uint64_t first = start >> shift;
  const std::uint64_t last = (start + bytes - 1) >> shift;
  for (;; worker.answer()) {
    const Claim on_first = claim(launch, worker, object, first);
    const Claim on_last =
        last == first || on_first == Claim::try_again ? on_first : claim(launch, worker, object, last);
    if (on_last == Claim::try_again) continue;
    if (on_first != Claim::shared && on_last != Claim::shared) return;
    ++worker.contended_accesses;
    lock(lock_for(first), last != first ? lock_for(last) : nullptr);
    return;
  }
}

void ChunkGuard::lock(ChunkLock* first, ChunkLock* second) {
  locks_ = {first, second};
  std::ranges::sort(locks_);
  for (ChunkLock* lock : locks_)
    if (lock != nullptr) wait_until([&] { return !lock->held.exchange(true, std::memory_order_acquire); });
}

}  // namespace gridsan
