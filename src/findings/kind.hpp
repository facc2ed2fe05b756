// The table of finding kinds. It feeds `--checks`, the reports and the manual.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridsan {

enum class Severity : std::uint8_t { note, warning, error };

inline constexpr std::array<std::string_view, 3> severity_names{"note", "warning", "error"};

constexpr std::string_view name_of(Severity severity) {
  return severity_names.at(static_cast<std::size_t>(severity));
}

enum class Kind : std::uint8_t {
  out_of_bounds,
  use_after_free,
  invalid_access,
  misaligned_access,
  uninitialized,
  data_race,
  barrier_divergence,
  subgroup_misuse,
  hang,
  invalid_launch,
  api_misuse,
  index_overflow,
  assertion,
  division_by_zero,
  incomplete_coverage,
  driver_hazard,
  leak,
  unsupported,
};

/// `always` is for what ends or refuses a launch, which must never pass in silence.
enum class Enabled : std::uint8_t { always, by_default, on_request };

struct KindInfo {
  Kind kind;
  std::string_view name;
  Severity usual_severity;
  Enabled enabled;
};

inline constexpr std::array kind_table{
    KindInfo{Kind::out_of_bounds, "out-of-bounds", Severity::error, Enabled::by_default},
    KindInfo{Kind::use_after_free, "use-after-free", Severity::error, Enabled::by_default},
    KindInfo{Kind::invalid_access, "invalid-access", Severity::error, Enabled::by_default},
    KindInfo{Kind::misaligned_access, "misaligned-access", Severity::error, Enabled::by_default},
    KindInfo{Kind::uninitialized, "uninitialized", Severity::error, Enabled::by_default},
    KindInfo{Kind::data_race, "data-race", Severity::error, Enabled::by_default},
    KindInfo{Kind::barrier_divergence, "barrier-divergence", Severity::error, Enabled::by_default},
    KindInfo{Kind::subgroup_misuse, "subgroup-misuse", Severity::error, Enabled::by_default},
    KindInfo{Kind::hang, "hang", Severity::error, Enabled::always},
    KindInfo{Kind::invalid_launch, "invalid-launch", Severity::error, Enabled::always},
    KindInfo{Kind::api_misuse, "api-misuse", Severity::error, Enabled::by_default},
    KindInfo{Kind::index_overflow, "index-overflow", Severity::error, Enabled::by_default},
    KindInfo{Kind::assertion, "assertion", Severity::error, Enabled::always},
    KindInfo{Kind::division_by_zero, "division-by-zero", Severity::error, Enabled::by_default},
    KindInfo{Kind::incomplete_coverage, "incomplete-coverage", Severity::warning, Enabled::by_default},
    KindInfo{Kind::driver_hazard, "driver-hazard", Severity::warning, Enabled::by_default},
    KindInfo{Kind::leak, "leak", Severity::warning, Enabled::on_request},
    KindInfo{Kind::unsupported, "unsupported", Severity::note, Enabled::always},
};

constexpr const KindInfo& info(Kind kind) { return kind_table.at(static_cast<std::size_t>(kind)); }

static_assert([] {
  for (const KindInfo& entry : kind_table)
    if (&info(entry.kind) != &entry) return false;
  return kind_table.back().kind == Kind::unsupported;
}());

/// The kinds that a run looks for.
class CheckSet {
 public:
  constexpr CheckSet() {
    for (const KindInfo& entry : kind_table) set(entry.kind, entry.enabled != Enabled::on_request);
  }

  [[nodiscard]] constexpr bool has(Kind kind) const { return (bits_ & bit(kind)) != 0; }
  constexpr void set(Kind kind, bool on) { bits_ = on ? bits_ | bit(kind) : bits_ & ~bit(kind); }
  bool operator==(const CheckSet&) const = default;

 private:
  static constexpr std::uint32_t bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }

  std::uint32_t bits_ = 0;
};

}  // namespace gridsan
