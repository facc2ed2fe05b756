// A defect, as data. Checks build these and never print.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "findings/kind.hpp"

namespace gridsan {

struct Location {
  std::string file;
  std::uint32_t line = 0;    ///< From 1; 0 where only the file, or the executable, is known.
  std::uint32_t column = 0;  ///< From 1, in bytes; 0 if unknown.
  /// That line's text. A kernel's source may be in no file; for host code this is empty, and reports read it.
  std::string text;

  bool operator==(const Location&) const = default;
};

/// A place in the host program. Finding its line is slow, so it is put off until a finding needs it.
/// May be empty.
using LazyLocation = std::function<std::optional<Location>()>;

/// Another place that has a part in a finding.
struct Related {
  Location location;
  std::string message;
};

struct ThreadId {
  std::array<std::uint64_t, 3> group{};
  std::array<std::uint64_t, 3> local{};

  bool operator==(const ThreadId&) const = default;
};

/// The memory that a bad access or a race is in. Reports leave it out: it is for a caller that made the
/// launch up, and must tell its own faults from the kernel's.
struct Subject {
  bool is_local = false;  ///< Shared or private.
  bool is_dynamic_shared = false;
  std::optional<std::uint64_t> argument;  ///< Where in the argument block its pointer is.
  std::int64_t offset = 0;                ///< Of the access, in bytes.
};

struct Picture;

struct Finding {
  Kind kind = Kind::unsupported;
  Severity severity = info(kind).usual_severity;
  std::string message;  ///< One line, with no full stop.
  std::optional<Location> location;
  std::string label;  ///< What happens at `location`, shown under the excerpt.
  std::vector<Related> related;
  std::vector<std::string> notes;
  std::string help;    ///< The usual fix.
  std::string kernel;  ///< Empty if there is none.
  std::optional<ThreadId> thread;
  std::uint64_t count = 1;
  /// Findings of one kind and kernel with equal identities are one defect. Empty stands for `location`,
  /// or where there is none, for `message`.
  std::string identity;
  /// Quantities that differ from hit to hit, such as an image's `width`. Merging joins and sorts them.
  std::map<std::string, std::vector<std::int64_t>> values;
  /// The same for the swept names.
  std::map<std::string, std::vector<std::int64_t>> sweep;
  std::map<std::string, std::int64_t> point;  ///< Where in the sweep it was as described here.
  std::vector<std::string> devices;           ///< Those that gave it, where several were tried.
  std::string reproduce;
  std::optional<Subject> subject;
  std::shared_ptr<const Picture> picture;  ///< What a page can draw of it; may be null.

  /// Adds `place` to `related`, if it can be found.
  void relate(const LazyLocation& place, std::string what);
};

/// Where findings go. Implementations are thread-safe.
class FindingSink {
 public:
  virtual ~FindingSink() = default;
  virtual void report(Finding finding) = 0;
  virtual void count_launch() = 0;
  /// Counts a launch, for a sink that needs to know whose findings follow.
  virtual void begin_launch(const std::string& /*kernel*/) { count_launch(); }
  /// A launch reports when it ends, so under a debugger it asks this as it finds each defect. True if the
  /// kernel is to trap now, with that thread in view.
  virtual bool breaks_for(const Finding& /*finding*/, const std::optional<ThreadId>& /*in_view*/) {
    return false;
  }
};

}  // namespace gridsan
