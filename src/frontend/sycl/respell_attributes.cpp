// Clang drops an attribute that it does not know, and takes none of its own in the place after a lambda's
// parameters where SYCL's stand. It does take GNU's there. So `[[sycl::a(1), sycl::b(2)]]` becomes
// `  __sycl_a(1)  __sycl_b(2)  `, and those are macros for GNU attributes.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

#include "frontend/sycl/split.hpp"

namespace gridsan::sycl {
namespace {

constexpr std::array<llvm::StringRef, 5> names{"reqd_work_group_size", "reqd_sub_group_size", "device_has",
                                               "work_group_size_hint", "vec_type_hint"};
constexpr llvm::StringRef prefix = "__sycl_";

/// The length of the parentheses that `text` starts with, or 0.
std::size_t parenthesised(llvm::StringRef text) {
  if (!text.starts_with("(")) return 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
  }
  return 0;
}

/// Rewrites the list that opens at `start`, if it holds nothing but kernel attributes.
void respell_list(std::string& text, std::size_t start) {
  const llvm::StringRef whole = llvm::StringRef(text).substr(start);
  llvm::StringRef rest = whole.substr(2).ltrim();
  std::vector<std::size_t> name_places;
  std::vector<std::size_t> punctuation{0, 1};
  const auto here = [&] { return whole.size() - rest.size(); };
  for (bool goes_on = true; goes_on; rest = rest.ltrim()) {
    const std::size_t scope = here();
    if (!rest.consume_front("sycl::") && !rest.consume_front("intel::") && !rest.consume_front("cl::"))
      return;
    for (std::size_t at = scope; at < here(); ++at) punctuation.push_back(at);
    name_places.push_back(here());
    const llvm::StringRef name =
        rest.take_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; });
    rest = rest.substr(name.size()).ltrim();
    if (!llvm::is_contained(names, name) || parenthesised(rest) == 0) return;
    rest = rest.substr(parenthesised(rest)).ltrim();
    punctuation.push_back(here());
    goes_on = rest.consume_front(",");
  }
  if (!rest.starts_with("]]")) return;
  punctuation.push_back(here() + 1);
  for (const std::size_t at : punctuation) text[start + at] = ' ';
  for (const std::size_t at : name_places) {
    // Only after the shortest scope, `cl::`, is there no room.
    const std::size_t room = at - (llvm::StringRef(text).substr(start, at).find_last_not_of(' ') + 1);
    const std::size_t taken = std::min(room, prefix.size());
    text.replace(start + at - taken, taken, prefix);
    start += prefix.size() - taken;
  }
}

}  // namespace

std::string respell_attributes(std::string text) {
  for (std::size_t at = text.find("[["); at != std::string::npos; at = text.find("[[", at + 1))
    respell_list(text, at);
  return text;
}

}  // namespace gridsan::sycl
