#include "runtime/pools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "engine/pool_marks.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Part = std::shared_ptr<const PoolPart>;
using State = PoolPart::State;

struct Block {
  Part part;
  std::uint64_t age = 0;  ///< Of the first marks that have it.
  std::vector<Pools::Number> nested;
};

struct Pool {
  Part part;
  const Storage* storage = nullptr;
  std::uint64_t origin = 0;  ///< In the storage.
  std::uint64_t origin_address = 0;
  bool keeps_contents = false;
  /// Where the block that it lay in was taken back, or its pool destroyed. It then has no marks.
  std::optional<LazyLocation> ended;
  std::map<std::uint64_t, Block> blocks;  ///< By their starts in the storage.
  /// Blocks of no bytes have no marks, and may start where any other does.
  std::multiset<std::uint64_t> empty_blocks;

  [[nodiscard]] std::uint64_t place_of(Pools::Start start) const {
    return origin + start.number - (start.is_address ? origin_address : 0);
  }
  [[nodiscard]] std::int64_t offset_of(std::uint64_t place) const {
    return static_cast<std::int64_t>(place - origin);
  }

  [[nodiscard]] const PoolPart* block_in(std::uint64_t begin, std::uint64_t end) const {
    const auto above = blocks.lower_bound(end);
    if (above == blocks.begin()) return nullptr;
    const PoolPart& last = *std::prev(above)->second.part;
    return last.end > begin ? &last : nullptr;
  }
};

Finding misuse(std::string message, const LazyLocation& caller, std::string help) {
  return {.kind = Kind::api_misuse,
          .message = std::move(message),
          .location = caller ? caller() : std::nullopt,
          .help = std::move(help)};
}

Finding as_use_after_free(Finding finding) {
  finding.kind = Kind::use_after_free;
  return finding;
}

std::optional<Finding> objection_to_block(const Pool& pool, std::uint64_t begin, std::uint64_t size,
                                          const LazyLocation& caller) {
  const PoolPart& arena = *pool.part;
  const auto block = [&] {
    return fmt::format("a block of {} at offset {}", counted(size, "byte"), pool.offset_of(begin));
  };
  if (pool.ended || arena.storage.expired()) {
    Finding finding =
        as_use_after_free(misuse(block() + " is handed out by a pool whose memory has been freed", caller,
                                 "destroy a pool before its memory goes"));
    finding.relate(pool.ended.value_or(nullptr), "the block that held the pool was taken back here");
    return finding;
  }
  if (begin < arena.begin || begin > arena.end || size > arena.end - begin)
    return misuse(fmt::format("{} is not inside its pool, which has {} from offset {}", block(),
                              counted(arena.size(), "byte"), pool.offset_of(arena.begin)),
                  caller, "sizes and offsets count bytes; a pool that grows needs a mark for each arena");
  const PoolPart* const other = size != 0 ? pool.block_in(begin, begin + size) : nullptr;
  if (other == nullptr) return std::nullopt;
  Finding finding = misuse(fmt::format("{} overlaps one of {} at offset {}, which is still handed out",
                                       block(), counted(other->size(), "byte"), pool.offset_of(other->begin)),
                           caller, "mark each block that the pool takes back; or else the pool is at fault");
  finding.relate(other->marked, "the other block was handed out here");
  return finding;
}

Finding describe_stray_return(const Pool& pool, std::uint64_t begin, const PoolPart* there,
                              const LazyLocation& caller) {
  const bool is_second = there != nullptr && there->state == State::handed_back && there->begin == begin &&
                         there->parent == pool.part;
  if (is_second) {
    Finding finding = as_use_after_free(misuse(
        fmt::format("a block of {} goes back to its pool a second time", counted(there->size(), "byte")),
        caller, "give the block one owner, or set the pointer to null once it is handed back"));
    finding.relate(there->handed_back, "first taken back here");
    finding.relate(there->marked, "handed out here");
    return finding;
  }
  Finding finding =
      misuse(fmt::format("the pool takes back a block at offset {}, where it has handed out none",
                         pool.offset_of(begin)),
             caller, "pass the start of the block, to the pool that handed it out");
  if (const PoolPart* const around = pool.block_in(begin, begin + 1))
    finding.relate(around->marked,
                   fmt::format("it is inside this block, at offset {}", pool.offset_of(around->begin)));
  return finding;
}

}  // namespace

/// Its lock is held through each call of Pools.
class Pools::Books {
 public:
  Books(CheckSet checks, FindingSink& sink) : checks_(checks), sink_(sink) {}

  std::mutex mutex;

  /// Does `action` with the lock held. False if there is no such pool.
  template <class Action>
  bool with_pool(Number number, const Action& action) {
    const std::scoped_lock lock(mutex);
    const auto found = pools_.find(number);
    if (found == pools_.end()) return false;
    action(found->second);
    return true;
  }

  std::optional<Number> create(const Arena& arena, const LazyLocation& caller) {
    const MemoryObject& memory = *arena.memory;
    const std::uint64_t begin = memory.offset + arena.origin + arena.offset;
    const PoolStretch around = marks_.at(memory.storage.get(), begin);
    if (!around.may_be_used() || around.end < begin + arena.size) {
      const PoolPart& other =
          *(around.part != nullptr ? around : marks_.at(memory.storage.get(), around.end)).part;
      Finding finding = misuse("the pool overlaps another, and is not inside one of its blocks", caller,
                               "destroy the other first, or let it hand these bytes out as a block");
      finding.relate(other.state == State::pool ? other.marked : other.parent->marked,
                     "the other was created here");
      report(std::move(finding));
      return std::nullopt;
    }
    static std::atomic<Number> pools_made = 0;
    const Number number = ++pools_made;
    Block* const holder = around.part != nullptr ? &block_of(*around.part) : nullptr;
    if (holder != nullptr) holder->nested.push_back(number);
    Pool& pool = pools_[number] = {.part = std::make_shared<const PoolPart>(
                                       PoolPart{.storage = memory.storage,
                                                .begin = begin,
                                                .end = begin + arena.size,
                                                .parent = holder != nullptr ? holder->part : nullptr,
                                                .kernels_add_offsets = arena.kernels_add_offsets,
                                                .marked = caller}),
                                   .storage = memory.storage.get(),
                                   .origin = memory.offset + arena.origin,
                                   .origin_address = memory.address + arena.origin,
                                   .keeps_contents = arena.keeps_contents};
    numbers_[pool.part.get()] = number;
    mark(pool, *pool.part, pool.part);
    return number;
  }

  void hand_out(Pool& pool, std::uint64_t begin, std::uint64_t size, const LazyLocation& caller) {
    if (std::optional<Finding> finding = objection_to_block(pool, begin, size, caller))
      return report(pool, std::move(*finding));
    if (size == 0) {
      pool.empty_blocks.insert(begin);
      return;
    }
    const Part part = std::make_shared<const PoolPart>(PoolPart{.state = State::handed_out,
                                                                .storage = pool.part->storage,
                                                                .begin = begin,
                                                                .end = begin + size,
                                                                .parent = pool.part,
                                                                .marked = lasting(caller)});
    mark(pool, *part, part);
    pool.blocks[begin] = {.part = part, .age = marks_.age()};
    if (!pool.keeps_contents) to_make_unwritten_[marks_.age()] = part;
  }

  void take_back(Pool& pool, std::uint64_t begin, const LazyLocation& caller) {
    if (pool.ended || pool.empty_blocks.extract(begin)) return;
    if (const auto block = pool.blocks.extract(begin)) return close(pool, block.mapped(), caller);
    report(pool, describe_stray_return(pool, begin, marks_.at(pool.storage, begin).part, caller));
  }

  void take_back_all(Pool& pool, const LazyLocation& caller) {
    pool.empty_blocks.clear();
    for (const auto& [begin, block] : std::exchange(pool.blocks, {})) close(pool, block, caller);
  }

  void pause(Number number) { pauses_.emplace(std::this_thread::get_id(), number); }

  void resume(Number number, const Pool& pool, const LazyLocation& caller) {
    if (pauses_.extract({std::this_thread::get_id(), number})) return;
    report(pool, misuse("the pool is resumed, but this thread has not paused it", caller,
                        "pair each gridsan_pool_resume with a gridsan_pool_pause, on one thread"));
  }

  void destroy(Number number, Pool& pool) {
    report_leaks(pool);
    if (!pool.ended) {
      if (pool.part->parent) std::erase(block_of(*pool.part->parent).nested, number);
      end(pool, nullptr);
      mark(pool, *pool.part, pool.part->parent);
    }
    std::erase_if(pauses_, [number](const auto& pause) { return pause.second == number; });
    numbers_.erase(pool.part.get());
    pools_.erase(number);
  }

  void report_leaks() {
    for (const auto& [number, pool] : pools_) report_leaks(pool);
  }

  std::shared_ptr<const PoolMarks> issue() {
    const std::thread::id thread = std::this_thread::get_id();
    const std::ranges::subrange pauses(pauses_.lower_bound({thread, 0}),
                                       pauses_.upper_bound({thread, ~Number{0}}));
    if (pauses.empty()) return latest_ ? latest_ : latest_ = issue(marks_);
    PoolMarks marks = marks_;
    // A nested pool is the newer, and must be left out first.
    for (auto pause = std::make_reverse_iterator(pauses.end()); pause.base() != pauses.begin(); ++pause)
      if (const Pool& pool = pools_.at(pause->second); !pool.ended)
        marks = marks.without(pool.storage, *pool.part);
    return issue(marks);
  }

  /// While a command from before a block was handed out has yet to run, the bytes may still be its own, and
  /// so they stay as they are.
  void catch_up(const PoolMarks& marks) {
    if (to_make_unwritten_.empty()) return;
    forget_unused_marks();
    const auto oldest = issued_.empty() ? nullptr : issued_.front().lock();
    const auto known_end = to_make_unwritten_.upper_bound(marks.age());
    for (auto entry = to_make_unwritten_.begin(); entry != known_end;
         entry = to_make_unwritten_.erase(entry)) {
      const auto& [age, block] = *entry;
      const std::shared_ptr<Storage> storage = block->storage.lock();
      // What the host writes to its own bytes is not seen.
      if (storage && !storage->is_hosts() && (!oldest || oldest->age() >= age))
        storage->mark_unwritten(block->begin, block->size());
    }
  }

 private:
  Block& block_of(const PoolPart& part) {
    return pools_.at(numbers_.at(part.parent.get())).blocks.at(part.begin);
  }

  void mark(const Pool& pool, const PoolPart& bytes, const Part& as) {
    marks_.assign(pool.storage, bytes.begin, bytes.end, as);
    latest_ = nullptr;
  }

  void close(const Pool& pool, const Block& block, const LazyLocation& caller) {
    forget(block, caller);
    PoolPart closed = *block.part;
    closed.state = State::handed_back;
    closed.handed_back = caller;
    mark(pool, closed, std::make_shared<const PoolPart>(closed));
  }

  /// The pools in a block end with it. Their blocks are no leak: that is how an arena frees.
  void forget(const Block& block, const LazyLocation& caller) {
    if (block.age > last_issued_age_) to_make_unwritten_.erase(block.age);
    for (const Number nested : block.nested) end(pools_.at(nested), caller);
  }

  void end(Pool& pool, const LazyLocation& caller) {
    pool.ended = caller;
    for (const auto& [begin, block] : std::exchange(pool.blocks, {})) forget(block, caller);
  }

  std::shared_ptr<const PoolMarks> issue(const PoolMarks& marks) {
    forget_unused_marks();
    auto issued = std::make_shared<const PoolMarks>(marks);
    issued_.emplace_back(issued);
    last_issued_age_ = marks.age();
    return issued;
  }

  void forget_unused_marks() {
    while (!issued_.empty() && issued_.front().expired()) issued_.pop_front();
  }

  /// By the time that a leak is known, the process may be too far gone to find a line.
  [[nodiscard]] LazyLocation lasting(const LazyLocation& caller) const {
    if (!checks_.has(Kind::leak) || !caller) return caller;
    return [place = caller()] { return place; };
  }

  void report_leaks(const Pool& pool) {
    if (!checks_.has(Kind::leak)) return;
    for (const auto& [begin, block] : pool.blocks)
      report(
          {.kind = Kind::leak,
           .message =
               fmt::format("a block of {} never goes back to its pool", counted(block.part->size(), "byte")),
           .location = block.part->marked ? block.part->marked() : std::nullopt,
           .label = "handed out here",
           .help = "hand it back; a pool that drops all its blocks at once says so with gridsan_pool_reset"});
  }

  void report(const Pool& pool, Finding finding) {
    finding.relate(pool.part->marked, "the pool was created here");
    report(std::move(finding));
  }

  void report(Finding finding) {
    if (checks_.has(finding.kind)) sink_.report(std::move(finding));
  }

  CheckSet checks_;
  FindingSink& sink_;
  std::map<Number, Pool> pools_;
  std::map<const PoolPart*, Number> numbers_;
  std::multiset<std::pair<std::thread::id, Number>> pauses_;

  PoolMarks marks_;
  std::shared_ptr<const PoolMarks> latest_;            ///< A copy of `marks_`, or null.
  std::deque<std::weak_ptr<const PoolMarks>> issued_;  ///< Oldest first.
  std::uint64_t last_issued_age_ = 0;
  std::map<std::uint64_t, Part> to_make_unwritten_;  ///< By age.
};

Pools::Pools(CheckSet checks, FindingSink& sink) : books_(std::make_unique<Books>(checks, sink)) {}

Pools::~Pools() = default;

std::optional<Pools::Number> Pools::create(const Arena& arena, const LazyLocation& caller) {
  const std::scoped_lock lock(books_->mutex);
  return books_->create(arena, caller);
}

bool Pools::hand_out(Number pool, Start start, std::uint64_t size, const LazyLocation& caller) {
  return books_->with_pool(pool, [&](Pool& it) { books_->hand_out(it, it.place_of(start), size, caller); });
}

bool Pools::take_back(Number pool, Start start, const LazyLocation& caller) {
  return books_->with_pool(pool, [&](Pool& it) { books_->take_back(it, it.place_of(start), caller); });
}

bool Pools::take_back_all(Number pool, const LazyLocation& caller) {
  return books_->with_pool(pool, [&](Pool& it) { books_->take_back_all(it, caller); });
}

bool Pools::pause(Number pool) {
  return books_->with_pool(pool, [&](Pool&) { books_->pause(pool); });
}

bool Pools::resume(Number pool, const LazyLocation& caller) {
  return books_->with_pool(pool, [&](Pool& it) { books_->resume(pool, it, caller); });
}

bool Pools::destroy(Number pool) {
  return books_->with_pool(pool, [&](Pool& it) { books_->destroy(pool, it); });
}

void Pools::report_leaks() {
  const std::scoped_lock lock(books_->mutex);
  books_->report_leaks();
}

std::shared_ptr<const PoolMarks> Pools::marks() {
  const std::scoped_lock lock(books_->mutex);
  return books_->issue();
}

void Pools::catch_up(const PoolMarks& marks) {
  const std::scoped_lock lock(books_->mutex);
  books_->catch_up(marks);
}

}  // namespace gridsan
