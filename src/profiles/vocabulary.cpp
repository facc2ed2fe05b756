#include "profiles/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "findings/picture.hpp"

namespace gridsan {
namespace {

/// With these, an option such as `--threads` and a word such as `work-group` are one word each.
bool is_in_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '-' ||
         letter == '_';
}

std::string translated(std::string_view word, const ApiRules& api) {
  const std::array<std::array<std::string_view, 2>, 3> words{
      {{"thread", api.thread}, {"subgroup", api.subgroup}, {"group", api.group}}};
  const std::string_view singular = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  for (const auto& [ours, theirs] : words)
    if (singular == ours) return std::string(theirs).append(word.substr(singular.size()));
  return std::string(word);
}

}  // namespace

std::string reworded(std::string_view text, const ApiRules& api) {
  if (!api.renames_threads) return std::string(text);
  std::string result;
  bool is_code = false;
  while (!text.empty()) {
    const std::size_t letters = std::ranges::find_if_not(text, is_in_word) - text.begin();
    const std::string_view piece = text.substr(0, std::max<std::size_t>(letters, 1));
    is_code = is_code != (piece == "`");
    result += is_code ? std::string(piece) : translated(piece, api);
    text.remove_prefix(piece.size());
  }
  return result;
}

void reword(Finding& finding, const ApiRules& api) {
  if (!api.renames_threads) return;
  const auto change = [&](std::string& text) { text = reworded(text, api); };
  // The message of an assertion quotes the program.
  if (finding.kind != Kind::assertion) change(finding.message);
  change(finding.label);
  change(finding.help);
  std::ranges::for_each(finding.notes, change);
  std::ranges::for_each(finding.related, change, &Related::message);
  if (!finding.picture) return;
  Picture& picture = own_picture(finding);
  std::ranges::for_each(picture.stands, change, &Picture::Stand::what);
  if (picture.race) std::ranges::for_each(picture.race->sides, change, &Picture::Side::who);
}

Dim3 as_written(Dim3 sides, std::uint32_t dimensions, const ApiRules& api) {
  if (api.reverses_axes) std::reverse(sides.begin(), sides.begin() + dimensions);
  return sides;
}

std::string sides_words(const Dim3& sides, std::uint32_t dimensions, const ApiRules& api) {
  std::uint32_t shown = 3;
  while (shown > dimensions && sides.at(shown - 1) == 1) --shown;
  const Dim3 written = as_written(sides, shown, api);
  std::string words;
  for (std::uint32_t axis = 0; axis < shown; ++axis)
    words += (axis == 0 ? "" : "x") + std::to_string(written.at(axis));
  return words;
}

std::string axis_words(std::size_t axis, std::uint32_t dimensions, const ApiRules& api) {
  return api.reverses_axes ? "dimension " + std::to_string(dimensions - 1 - axis)
                           : std::string(1, "xyz"[axis]);
}

}  // namespace gridsan
