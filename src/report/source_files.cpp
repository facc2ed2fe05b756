#include "report/source_files.hpp"

#include <sys/stat.h>

#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

std::vector<std::string> read_lines(const std::string& path) {
  // A `#line` can name anything, and reading a pipe or a terminal would block.
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  try {
    const std::string text = read_text_file(path);
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end()};
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::optional<std::string> SourceFiles::line(const std::string& path, std::uint32_t number) {
  const auto [file, is_new] = files_.try_emplace(path);
  if (is_new) file->second = read_lines(path);
  if (number == 0 || number > file->second.size()) return std::nullopt;
  return file->second[number - 1];
}

}  // namespace gridsan
