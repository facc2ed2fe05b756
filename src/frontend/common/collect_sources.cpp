#include "frontend/common/collect_sources.hpp"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>

#include <vector>

namespace gridsan {
namespace {

/// A directive can name any line. Text beyond this one is left out, and a finding there has no excerpt.
constexpr unsigned last_line = 1'000'000;

using LinesByFile = std::map<std::string, std::vector<llvm::StringRef>>;

void file_each_line(const clang::SourceManager& manager, clang::SourceLocation start, llvm::StringRef text,
                    LinesByFile& files) {
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const clang::PresumedLoc place =
        manager.getPresumedLoc(start.getLocWithOffset(line.data() - text.data()));
    if (place.isInvalid() || place.getLine() == 0 || place.getLine() > last_line) continue;
    std::vector<llvm::StringRef>& lines = files[place.getFilename()];
    if (lines.size() < place.getLine()) lines.resize(place.getLine());
    lines[place.getLine() - 1] = line;
  }
}

}  // namespace

std::map<std::string, std::string> collect_sources(const clang::SourceManager& manager,
                                                   std::string_view except) {
  std::map<std::string, std::string> sources;
  LinesByFile renumbered;
  for (unsigned index = 0; index < manager.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = manager.getLocalSLocEntry(index);
    if (!entry.isFile()) continue;
    const clang::SrcMgr::FileInfo& file = entry.getFile();
    const auto text = file.getContentCache().getBufferDataIfLoaded();
    if (!text || !file.getContentCache().OrigEntry || file.getName().starts_with(except)) continue;
    if (file.hasLineDirectives())
      file_each_line(manager, clang::SourceLocation::getFromRawEncoding(entry.getOffset()), *text,
                     renumbered);
    else
      sources.try_emplace(file.getName().str(), *text);
  }
  for (const auto& [name, lines] : renumbered) sources.try_emplace(name, llvm::join(lines, "\n"));
  return sources;
}

}  // namespace gridsan
