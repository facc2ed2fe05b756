// Clang drops an attribute that it does not know, and takes none of its own in the place after a lambda's
// parameters where SYCL's stand. It does take GNU's there. So `[[sycl::a(1), sycl::b(2)]]` becomes
// ` __sycl_a(1) __sycl_b(2)  `, and those are macros for GNU attributes.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

#include "frontend/sycl/split.hpp"

namespace gridsan::sycl {
namespace {

using llvm::StringRef;

constexpr std::array<StringRef, 5> names{"reqd_work_group_size", "reqd_sub_group_size", "device_has",
                                         "work_group_size_hint", "vec_type_hint"};

/// The length of the brackets that `letters` start with, or 0.
template <class Letters>
std::size_t bracketed(const Letters& letters, char opens, char closes) {
  std::size_t length = 0;
  int depth = 0;
  for (const char letter : letters) {
    ++length;
    if (letter == opens) ++depth;
    if (depth == 0) return 0;
    if (letter == closes && --depth == 0) return length;
  }
  return 0;
}

/// Takes a list off `rest`, and gives its new spelling. Empty unless it holds kernel attributes alone.
std::string take_list(StringRef& rest) {
  std::string macros;
  for (rest = rest.substr(2); macros.empty() || rest.consume_front(","); rest = rest.ltrim()) {
    rest = rest.ltrim();
    if (!rest.consume_front("sycl::") && !rest.consume_front("intel::") && !rest.consume_front("cl::"))
      return {};
    const StringRef name =
        rest.take_until([](char letter) { return letter == '(' || llvm::isSpace(letter); });
    rest = rest.substr(name.size()).ltrim();
    const std::size_t operands = bracketed(rest, '(', ')');
    if (!llvm::is_contained(names, name) || operands == 0) return {};
    macros += (" __sycl_" + name + rest.take_front(operands)).str();
    rest = rest.substr(operands);
  }
  return rest.consume_front("]]") ? macros : "";
}

/// Where a GNU attribute must stand, if SYCL's stands at the end of `before`: ahead of a call operator's
/// name, and ahead of a lambda's specifiers.
std::size_t place_for(StringRef before) {
  StringRef rest = before.rtrim();
  if (rest.consume_back("operator()")) return rest.size();
  while (rest.consume_back("noexcept") || rest.consume_back("mutable") || rest.consume_back("constexpr"))
    rest = rest.rtrim();
  const bool is_lambda = rest.drop_back(bracketed(llvm::reverse(rest), ')', '(')).rtrim().ends_with("]");
  return is_lambda ? rest.size() : before.size();
}

}  // namespace

std::string respell_attributes(std::string text) {
  for (std::size_t at = text.find("[["); at != std::string::npos; at = text.find("[[", at + 1)) {
    StringRef rest = StringRef(text).substr(at);
    std::string macros = take_list(rest);
    if (macros.empty()) continue;
    const StringRef list = StringRef(text).slice(at, text.size() - rest.size());
    const std::size_t length = list.size();
    if (const std::size_t lines = list.count('\n'); lines != 0) {
      macros.append(lines - StringRef(macros).count('\n'), '\n');
    } else {
      macros.resize(std::max(macros.size(), length), ' ');
    }
    const std::size_t place = place_for(StringRef(text).take_front(at));
    text.erase(at, length).insert(place, macros);
  }
  return text;
}

}  // namespace gridsan::sycl
