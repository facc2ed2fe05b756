#include "frontend/metal/words.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Regex.h>

#include "frontend/metal/spaces.hpp"

namespace gridsan::metal {
namespace {

void replace_all(std::string& text, std::string_view old_part, std::string_view new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size())
    text.replace(at, old_part.size(), new_part);
}

/// `Vector<float, 4, false>` and `VectorOf<float[4], false>` are both `float4`.
void shorten_vectors(std::string& text) {
  if (text.find("Vector") == std::string::npos) return;
  const llvm::Regex vector(
      "(__metal::|'|[ (<])VectorO?f?<(unsigned )?([a-z]+)[,[] ?([0-9]+)]?(, false)?(, true)?>");
  for (llvm::SmallVector<llvm::StringRef, 7> parts; vector.match(text, &parts);)
    replace_all(text, parts[0].str(),
                (parts[1].take_back(parts[1].size() == 1 ? 1 : 0) + (parts[6].empty() ? "" : "packed_") +
                 (parts[2].empty() ? "" : "u") + parts[3] + parts[4])
                    .str());
}

}  // namespace

std::string in_metal_words(std::string text) {
  for (const AddressSpace& space : address_spaces)
    replace_all(text, fmt::format("__attribute__((address_space({})))", space.number), space.keyword);
  replace_all(text, "const constant", "constant");
  replace_all(text, "__ptr64", "thread");
  replace_all(text, "_Float16", "half");
  replace_all(text, "__bf16", "bfloat");
  shorten_vectors(text);
  return text;
}

}  // namespace gridsan::metal
