#include "findings/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <map>
#include <utility>

#include "findings/finding_set.hpp"
#include "findings/json.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// Folds the records of findings, so that a repeat costs no copy.
class FindingRecords {
 public:
  /// False if the record is damaged.
  bool read(std::string_view record) {
    const std::size_t gap = record.find(' ', 2);
    if (gap == std::string_view::npos) return false;
    const std::string_view tag = record.substr(2, gap - 2);
    const std::string_view body = record.substr(gap + 1);
    if (record.starts_with("F ")) return read_finding(tag, body);
    const auto known = positions_.find(tag);
    const auto count = parse_number<std::uint64_t>(body);
    if (!record.starts_with("R ") || known == positions_.end() || !count) return false;
    findings_[known->second].count += *count;
    return true;
  }

  void report_to(FindingSink& sink) {
    for (Finding& finding : findings_) sink.report(std::move(finding));
  }

 private:
  bool read_finding(std::string_view tag, std::string_view json) {
    std::optional<Finding> finding = finding_from_json(json, JsonStrings::exact);
    if (!finding) return false;
    positions_[tag] = findings_.size();
    findings_.push_back(std::move(*finding));
    return true;
  }

  std::vector<Finding> findings_;
  std::map<std::string_view, std::size_t> positions_;
};

}  // namespace

Journal::Journal(std::string path) : path_(std::move(path)) {
  if (!open_file()) throw InputError(fmt::format("cannot open `{}`: {}", path_, system_error_text()));
}

Journal::~Journal() {
  if (is_still_open()) close(descriptor_);
}

void Journal::report(Finding finding) {
  std::string key = defect_key(finding).append(name_of(finding.severity));
  for (const auto& [name, values] : finding.values)
    for (const std::int64_t value : values) key += fmt::format(" {}", value);
  const std::size_t tag = std::hash<std::string>{}(key);
  const std::scoped_lock lock(mutex_);
  append(written_.insert(tag).second
             ? fmt::format("F {:x} {}\n", tag, finding_to_json(finding, JsonStrings::exact))
             : fmt::format("R {:x} {}\n", tag, finding.count));
}

void Journal::count_launch() {
  const std::scoped_lock lock(mutex_);
  append("L\n");
}

bool Journal::open_file() {
  descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return false;
  flock(descriptor_, LOCK_SH);
  device_ = status.st_dev;
  inode_ = status.st_ino;
  return true;
}

// A program may close descriptors that it did not open, and then reuse the number for a file of its own.
bool Journal::is_still_open() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 && status.st_dev == device_ && status.st_ino == inode_;
}

void Journal::append(std::string_view record) {
  if ((is_still_open() || open_file()) && write_all(descriptor_, record)) return;
  write_all(STDERR_FILENO,
            fmt::format("gridsan: cannot record findings in `{}`: {}\n", path_, system_error_text()));
  std::_Exit(exit_not_all_checked);
}

bool has_writers(const std::string& journal_path) {
  const FileDescriptor file(open(journal_path.c_str(), O_RDONLY | O_CLOEXEC));
  return file && flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void replay_journal(const std::string& path, FindingSink& sink) {
  const std::string journal = read_file(path);
  FindingRecords findings;
  for (const std::string_view record : split(journal, '\n')) {
    if (record == "L") {
      sink.count_launch();
    } else if (!record.empty() && !findings.read(record)) {
      sink.report({.kind = Kind::unsupported,
                   .message = "a finding was lost on its way from the program",
                   .help = "see that the folder for temporary files has room"});
    }
  }
  findings.report_to(sink);
}

}  // namespace gridsan
