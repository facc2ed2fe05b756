#include "explain/measurement.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>

#include "support/files.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Topic = SiteTally::Topic;

constexpr std::uint64_t most_tiles = 1024;
constexpr std::size_t most_runs = 8;
/// A gap of up to this many lines between two that have code is shown, so that the source reads as written.
constexpr std::uint32_t longest_gap = 3;

/// Calls `visit` with the number of each word that has elements in [first, end), and a mask of those.
template <class Visit>
void each_word(std::uint64_t first, std::uint64_t end, const Visit& visit) {
  while (first < end) {
    const std::uint64_t count = std::min(end - first, 64 - first % 64);
    visit(first / 64, ~std::uint64_t{0} >> (64 - count) << first % 64);
    first += count;
  }
}

void add_to_runs(ElementRuns& elements, std::uint64_t word, std::uint64_t bits) {
  elements.count += std::popcount(bits);
  for (unsigned at = 0; at < 64 && bits >> at != 0 && !elements.has_more;) {
    at += std::countr_zero(bits >> at);
    const std::uint64_t first = 64 * word + at;
    at += std::countr_one(bits >> at);
    const std::uint64_t last = 64 * word + at - 1;
    if (!elements.runs.empty() && elements.runs.back().last + 1 == first)
      elements.runs.back().last = last;
    else if (elements.runs.size() < most_runs)
      elements.runs.push_back({first, last});
    else
      elements.has_more = true;
  }
}

Coverage coverage_of(const WatchedArray& array) {
  Coverage coverage{.name = array.name, .elements = array.elements};
  if (array.elements == 0) return coverage;
  const Tiling tiling = coverage.tiling = Tiling::of(array.row, array.elements / array.row, most_tiles);
  coverage.tiles.resize(tiling.tiles());
  for (std::uint64_t first = 0, end = 0; first < array.elements; first = end) {
    end = first + std::min(tiling.tile_width, tiling.width - first % tiling.width);
    FateCounts& tile = coverage.tiles[tiling.tile_of(first)];
    each_word(first, end, [&](std::uint64_t word, std::uint64_t mask) {
      const std::uint64_t read = array.read.word(word) & mask;
      const std::uint64_t written = array.written.word(word) & mask;
      const FateCounts bits{mask & ~read & ~written, read & ~written, written & ~read, read & written};
      for (std::size_t fate = 0; fate < bits.size(); ++fate) tile.at(fate) += std::popcount(bits.at(fate));
      add_to_runs(coverage.untouched, word, bits.front());
      add_to_runs(coverage.read, word, read);
      add_to_runs(coverage.written, word, written);
    });
  }
  return coverage;
}

/// Joins the copies that inlining has made of one place in the source.
std::vector<SiteTally> gather(const std::vector<SiteTally>& sites, Topic topic) {
  std::map<std::tuple<SourcePosition, std::string, SiteKind>, SiteTally> places;
  for (SiteTally site : sites) {
    const bool is_line = topic == Topic::line && site.kind == SiteKind::observe && site.position.line != 0;
    if (site.topic != topic || (site.passes == 0 && !is_line)) continue;
    if (is_line) site.position.column = 0;
    const auto [place, is_new] = places.try_emplace({site.position, site.object, site.kind}, site);
    if (!is_new) place->second.add(site);
  }
  const auto tallies = std::views::values(places);
  return {tallies.begin(), tallies.end()};
}

std::vector<ListedLine> listing(const std::vector<SiteTally>& tallies, const std::string& file,
                                std::string_view source) {
  const std::vector<std::string_view> texts = split(source, '\n');
  std::vector<ListedLine> lines;
  const auto list = [&](const SiteTally& tally, bool has_code) {
    std::string_view text = texts[tally.position.line - 1];
    if (text.ends_with('\r')) text.remove_suffix(1);
    // The jumps that end a block are placed at its brace.
    lines.push_back({.tally = tally, .text = std::string(text), .has_code = has_code && trim(text) != "}"});
  };
  for (const SiteTally& tally : tallies) {
    const std::uint32_t line = tally.position.line;
    if (tally.position.file != file || line > texts.size()) continue;
    const std::uint32_t next = lines.empty() ? line : lines.back().tally.position.line + 1;
    for (std::uint32_t gap = next; gap < line && line - next <= longest_gap; ++gap)
      list({.position = {.file = file, .line = gap}}, false);
    list(tally, true);
  }
  return lines;
}

}  // namespace

Measurement measure(const Observations& observations, const std::map<std::string, std::string>& sources) {
  std::vector<SiteTally> sites = observations.sites;
  for (SiteTally& site : sites) site.position.file = shortened_path(site.position.file);
  Measurement measurement{.is_complete = !observations.was_abandoned,
                          .tallied_groups = observations.tallied_groups,
                          .has_cut_loops = observations.has_cut_loops,
                          .branches = gather(sites, Topic::branch),
                          .shared_accesses = gather(sites, Topic::shared_access),
                          .global_accesses = gather(sites, Topic::global_access)};
  for (const WatchedArray& array : observations.arrays) measurement.arrays.push_back(coverage_of(array));
  const std::vector<SiteTally> lines = gather(sites, Topic::line);
  for (const auto& [file, source] : sources)
    std::ranges::move(listing(lines, shortened_path(file), source), std::back_inserter(measurement.lines));
  return measurement;
}

}  // namespace gridsan
