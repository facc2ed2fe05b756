#include "check/group_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <functional>
#include <numeric>
#include <span>

namespace gridsan {
namespace {

constexpr std::uint64_t least_threads = 32;
constexpr std::size_t most_hinted = 48;
constexpr std::size_t most_listed = 6;

/// Gathers sizes, which are given along the axes that vary.
class SizeList {
 public:
  SizeList(const KernelFacts& facts, const LaunchLimits& limits) : limits_(limits) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      if (facts.reads_thread.at(axis) && limits.least_size.at(axis) < limits.most_size.at(axis))
        axes_.push_back(axis);
  }

  [[nodiscard]] std::size_t dimensions() const { return axes_.size(); }

  void add(std::initializer_list<std::uint64_t> sides, std::uint64_t least = least_threads) {
    if (sides.size() > axes_.size()) return;
    Dim3 size = limits_.least_size;
    for (std::size_t index = 0; index < sides.size(); ++index) {
      size.at(axes_[index]) = std::data(sides)[index];
      if (size.at(axes_[index]) > limits_.most_size.at(axes_[index])) return;
    }
    if (volume(size) >= least && volume(size) <= limits_.most_threads &&
        std::ranges::count(sizes_, size) == 0)
      sizes_.push_back(size);
  }

  std::vector<Dim3> take(std::size_t most) && {
    sizes_.resize(std::min(sizes_.size(), most));
    std::ranges::sort(sizes_, is_smaller);
    return std::move(sizes_);
  }

 private:
  const LaunchLimits& limits_;
  std::vector<std::size_t> axes_;
  std::vector<Dim3> sizes_;
};

struct Condition {
  std::string words;
  std::function<bool(const Dim3&)> holds;
};

std::string size_words(const Dim3& size) {
  const std::size_t dimensions = size[2] > 1 ? 3 : 1 + (size[1] > 1 ? 1 : 0);
  return fmt::format("{}", fmt::join(std::span(size).first(dimensions), " x "));
}

void add_bounds(std::vector<Condition>& all, const std::vector<Dim3>& good, std::string_view name,
                const std::function<std::uint64_t(const Dim3&)>& measure) {
  const std::uint64_t least = measure(std::ranges::min(good, {}, measure));
  const std::uint64_t most = measure(std::ranges::max(good, {}, measure));
  if (least == most) {
    all.push_back(
        {fmt::format("group {} {}", name, most), [=](const Dim3& size) { return measure(size) == most; }});
    return;
  }
  all.push_back({fmt::format("group {} at least {}", name, least),
                 [=](const Dim3& size) { return measure(size) >= least; }});
  all.push_back({fmt::format("group {} at most {}", name, most),
                 [=](const Dim3& size) { return measure(size) <= most; }});
}

/// Those that all the good sizes meet, the plainest first.
std::vector<Condition> conditions_of(const std::vector<Dim3>& good) {
  std::vector<Condition> all;
  add_bounds(all, good, "size", volume);
  constexpr std::array<std::string_view, 3> sides{"width", "height", "depth"};
  for (std::size_t axis = 0; axis < 3; ++axis)
    add_bounds(all, good, sides.at(axis), [=](const Dim3& size) { return size.at(axis); });
  std::uint64_t factor = 0;
  for (const Dim3& size : good) factor = std::gcd(factor, volume(size));
  all.push_back({fmt::format("a multiple of {}", factor),
                 [=](const Dim3& size) { return volume(size) % factor == 0; }});
  all.push_back({"a power of two", [](const Dim3& size) { return std::has_single_bit(volume(size)); }});
  all.push_back({"square groups", [](const Dim3& size) { return size[0] == size[1]; }});
  std::erase_if(all, [&](const Condition& each) { return !std::ranges::all_of(good, each.holds); });
  return all;
}

}  // namespace

bool is_smaller(const Dim3& one, const Dim3& other) {
  return std::pair(volume(one), other) < std::pair(volume(other), one);
}

std::vector<Dim3> usual_sizes(const KernelFacts& facts, const LaunchLimits& limits) {
  SizeList list(facts, limits);
  if (list.dimensions() == 0) return {limits.least_size};
  for (const std::uint64_t side : {32, 64, 128, 256, 512, 1024, 48, 96}) list.add({side});
  if (list.dimensions() == 1)
    for (const std::uint64_t side : {33, 34, 36, 40, 192, 384, 768}) list.add({side});
  // Kernels that ask for a thread's place along all three axes mostly want one number for it.
  const bool is_plane = list.dimensions() == 2;
  for (const std::uint64_t width : {4, 8, 16, 32, 64, 128})
    for (const std::uint64_t height : {2, 4, 8, 16, 32})
      if (is_plane || width == height || (width == 32 && height <= 8)) list.add({width, height});
  list.add({4, 4, 4});
  list.add({8, 8, 4});
  list.add({8, 8, 8});
  // A kernel may declare fewer threads than any of those.
  list.add({std::min(limits.most_threads, limits.most_size[0])}, 1);
  return std::move(list).take(~std::size_t{0});
}

std::vector<Dim3> hinted_sizes(const KernelFacts& facts, const LaunchLimits& limits) {
  SizeList list(facts, limits);
  const std::vector hints(facts.size_hints.upper_bound(1),
                          facts.size_hints.upper_bound(2 * limits.most_threads));
  // An array may have room for a border, or for two elements a thread.
  for (const std::uint64_t border : {0, 2, 1}) {
    for (const std::uint64_t hint : hints) {
      list.add({hint - border, hint - border});
      list.add({hint - border});
    }
  }
  for (const std::uint64_t hint : hints) list.add({hint / 2});
  for (const std::uint64_t width : hints)
    for (const std::uint64_t height : hints) list.add({width, height});
  return std::move(list).take(most_hinted);
}

std::set<std::uint64_t> template_sizes(std::string_view kernel_name, const LaunchLimits& limits) {
  std::set<std::uint64_t> sizes;
  for (std::size_t at = kernel_name.find('<'); at != std::string_view::npos;
       at = kernel_name.find_first_of("< ", at + 1)) {
    std::uint64_t number = 0;
    std::from_chars(std::to_address(kernel_name.begin() + at + 1), std::to_address(kernel_name.end()),
                    number);
    if (number != 0 && number < std::min<std::uint64_t>(limits.subgroup_size, limits.most_threads))
      sizes.insert(number);
  }
  return sizes;
}

LaunchLimits at_most(std::uint64_t threads, LaunchLimits limits) {
  limits.most_threads = std::min(limits.most_threads, threads);
  for (std::uint64_t& side : limits.most_size) side = std::min(side, threads);
  return limits;
}

std::vector<std::string> describe_sizes(const std::vector<Dim3>& good, const std::vector<Dim3>& bad) {
  if (bad.empty()) return {};
  std::vector<Condition> conditions = conditions_of(good);
  const auto suffice = [&](const std::vector<Condition>& some) {
    return std::ranges::none_of(bad, [&](const Dim3& size) {
      return std::ranges::all_of(some, [&](const Condition& each) { return each.holds(size); });
    });
  };
  std::vector<std::string> words;
  if (good.size() == 1 || !suffice(conditions)) {
    for (const Dim3& size : std::span(good).first(std::min(good.size(), most_listed)))
      words.push_back(size_words(size));
    return {fmt::format("{} {}", good.size() == 1 ? "group size" : "a group size such as",
                        fmt::join(words, " or "))};
  }
  for (std::size_t index = conditions.size(); index-- > 0;) {
    std::vector<Condition> fewer = conditions;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (suffice(fewer)) conditions = std::move(fewer);
  }
  for (const Condition& condition : conditions)
    words.push_back(words.empty() && condition.words.starts_with("a ") ? "group size " + condition.words
                                                                       : condition.words);
  return words;
}

}  // namespace gridsan
