// Lines of one file, with labelled underlines.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "findings/finding.hpp"
#include "report/source_files.hpp"
#include "report/style.hpp"

namespace gridsan {

struct Mark {
  Location location;  ///< With its text.
  std::string label;
  Ink ink = Ink::frame;
  char underline = '-';
};

/// `gutter` is the width of the line numbers. A few lines between two marks are shown too, if the file on
/// disk is the one that was compiled.
std::string render_excerpt(std::vector<Mark> marks, std::size_t gutter, Style style, SourceFiles& files);

}  // namespace gridsan
