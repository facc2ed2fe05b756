// A run starts with a byte. Its high half is `none`, `new_step` or the number of a recent step. Its low half
// is the length, or 0 if the next byte holds that, less one. A new step follows in eight bytes.
#include "engine/stamp_codec.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace gridsan {
namespace {

constexpr unsigned none = 14;
constexpr unsigned new_step = 15;
constexpr std::size_t longest_short_run = 15;
constexpr std::size_t most_bytes_in_a_run = 2 + sizeof(std::uint64_t);
static_assert(chunk_granules <= 256, "a run's length must fit a byte");

class RecentSteps {
 public:
  /// Gives `new_step` if it is not among them.
  [[nodiscard]] unsigned number_of(std::uint64_t step) const {
    const auto* const found = std::ranges::find(steps_, step);
    return found == steps_.end() ? new_step : found - steps_.begin();
  }
  std::uint64_t operator[](unsigned number) const { return steps_[number]; }
  void add(std::uint64_t step) { steps_[added_++ % steps_.size()] = step; }

 private:
  std::array<std::uint64_t, none> steps_{};
  std::size_t added_ = 0;
};

/// The first index from `index` on where `differs` is not 0. Blocks without a branch make long runs quick.
template <class Differs>
std::size_t end_of_run(std::size_t index, const Differs& differs) {
  constexpr std::size_t block = 8;
  if (index == chunk_granules || differs(index) != 0) return index;
  for (; index + block <= chunk_granules; index += block) {
    std::uint64_t any = 0;
    for (std::size_t each = 0; each < block; ++each) any |= differs(index + each);
    if (any != 0) break;
  }
  while (index < chunk_granules && differs(index) == 0) ++index;
  return index;
}

std::uint8_t* put_head(std::uint8_t* out, unsigned code, std::size_t length) {
  *out++ = code << 4U | (length <= longest_short_run ? length : 0);
  if (length > longest_short_run) *out++ = length - 1;
  return out;
}

}  // namespace

bool pack_stamps(ChunkStamps stamps, std::uint64_t floor, std::span<std::uint8_t>& room) {
  // Unlike a comparison, this has a vector instruction on every x86-64. The floor has no flag.
  const auto is_kept = [&](std::size_t index) {
    return (stamps[index].bits() | (floor - 1 - stamps[index].bits())) >> 63U;
  };
  RecentSteps recent;
  std::uint64_t previous = 0;
  for (std::size_t first = 0, end = 0; first < chunk_granules; first = end) {
    if (room.size() < most_bytes_in_a_run) return false;
    std::uint8_t* out = room.data();
    if (is_kept(first) == 0) {
      end = end_of_run(first + 1, is_kept);
      out = put_head(out, none, end - first);
    } else {
      const std::uint64_t step = stamps[first].bits() - previous;
      end = end_of_run(first + 1, [&](std::size_t index) {
        return stamps[index].bits() - stamps[index - 1].bits() - step;
      });
      previous = stamps[end - 1].bits();
      const unsigned code = recent.number_of(step);
      out = put_head(out, code, end - first);
      if (code == new_step) {
        recent.add(step);
        std::memcpy(out, &step, sizeof step);
        out += sizeof step;
      }
    }
    room = room.subspan(out - room.data());
  }
  return true;
}

const std::uint8_t* unpack_stamps(const std::uint8_t* packed, ChunkStamps stamps) {
  RecentSteps recent;
  std::uint64_t previous = 0;
  for (std::size_t first = 0, length = 0; first < chunk_granules; first += length) {
    const unsigned code = *packed >> 4U;
    length = *packed++ & longest_short_run;
    if (length == 0) length = *packed++ + 1;
    if (code == none) continue;

    std::uint64_t step = 0;
    if (code == new_step) {
      std::memcpy(&step, packed, sizeof step);
      packed += sizeof step;
      recent.add(step);
    } else {
      step = recent[code];
    }
    for (Stamp& stamp : stamps.subspan(first, length)) stamp = Stamp(previous += step);
  }
  return packed;
}

}  // namespace gridsan
