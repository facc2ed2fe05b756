// How findings get from the processes of a checked program to `gridsan run`.
//
// Every process appends to one file, a line at a time and with no buffer, so that what it has reported
// outlives a crash or `_exit`, and a fork repeats nothing. The lines:
//   L              a launch
//   F TAG JSON     a finding, the first time that this process meets it
//   R TAG COUNT    more hits of the finding with that tag
// A tag is a hash of the defect, its severity and its values, so it means the same in every process.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>

#include "findings/finding.hpp"

namespace gridsan {

/// Ends the process if a record cannot be written, as the run would otherwise pass unchecked.
class Journal : public FindingSink {
 public:
  /// The file must exist. Throws InputError.
  explicit Journal(std::string path);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() override;

  void report(Finding finding) override;
  void count_launch() override;

 private:
  bool open_file();
  [[nodiscard]] bool is_still_open() const;
  void append(std::string_view record);

  std::string path_;
  std::mutex mutex_;
  int descriptor_ = -1;
  dev_t device_ = 0;
  ino_t inode_ = 0;
  std::unordered_set<std::size_t> written_;
};

/// True while some process has the journal open.
bool has_writers(const std::string& journal_path);

/// Reports a journal's records to `sink`. A damaged one becomes an `unsupported` finding. Throws InputError.
void replay_journal(const std::string& path, FindingSink& sink);

}  // namespace gridsan
