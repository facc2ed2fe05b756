// Patterns for kernels and files, as filters and suppressions take them.
#pragma once

#include <string>

namespace gridsan {

/// Throws InputError unless `matches_kernel` can use the pattern.
void check_kernel_pattern(const std::string& pattern);

/// A pattern has the wildcards of a shell. It matches the whole name, or the name without its namespaces and
/// template arguments. compute-sanitizer's `kne=NAME`, `kns=PART` and `regex=EXPRESSION` work too,
/// also several with commas between them.
bool matches_kernel(const std::string& pattern, const std::string& kernel);

/// A pattern matches the whole path, or what follows any slash in it.
bool matches_file(const std::string& pattern, const std::string& path);

/// The pattern that matches `text`. It has one line, and no wildcard but in place of a line break.
std::string literal_pattern(const std::string& text);

}  // namespace gridsan
