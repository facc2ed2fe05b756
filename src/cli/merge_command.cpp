#include "cli/merge_command.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <utility>

#include "cli/option_table.hpp"
#include "cli/recorder.hpp"
#include "report/json_report.hpp"
#include "report/merge.hpp"
#include "support/input_error.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_report_bytes = std::size_t{2} << 30U;

}  // namespace

void declare(OptionTable& table, MergeOptions& options) {
  table.describe("gridsan merge [OPTION...] REPORT.json...", R"(Example:
  gridsan run host.c --sweep N=1..4096 --shard 1/2 --json 1.json -- {N}
  gridsan run host.c --sweep N=1..4096 --shard 2/2 --json 2.json -- {N}
  gridsan merge 1.json 2.json --sarif all.sarif)");
  declare_report_options(table, options.check);
}

void complete(const OptionTable& table, MergeOptions& options) {
  Words no_flags;
  options.paths = table.take_files({}, no_flags);
  if (options.paths.empty()) throw InputError("`gridsan merge` needs reports, as --json writes them");
}

int execute(const MergeOptions& options) {
  std::vector<NamedReport> reports;
  std::set<std::filesystem::path> files;
  for (const std::string& path : options.paths) {
    reports.push_back(
        {.path = path, .report = parse_json_report(read_text_file(path, most_report_bytes), path)});
    if (!files.insert(std::filesystem::absolute(path).lexically_normal()).second)
      throw InputError(fmt::format("`{}` is given twice, so its hits would count twice", path));
  }
  Report merged = merge_reports(std::move(reports));
  const int program_status = merged.program_status;
  Recorder recorder(options.check);
  recorder.adopt(std::move(merged));
  return recorder.conclude(program_status);
}

}  // namespace gridsan
