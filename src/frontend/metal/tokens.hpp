// What can be told of a program's structure from its tokens alone, before any name has a meaning.
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/metal/spaces.hpp"

namespace gridsan::metal {

/// A declaration in a block of a variable that lives in threadgroup or constant memory.
struct SpacedLocal {
  const AddressSpace* space = nullptr;
  std::size_t first_name = 0;  ///< That of its first declarator.
};

/// A preprocessed program. A token is named by its index, and one beyond either end is the end of the file.
class Tokens {
 public:
  enum class Scope : std::uint8_t { file, record, block, brackets };

  /// The last token is the end of the file.
  explicit Tokens(std::vector<clang::Token> tokens);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  const clang::Token& operator[](std::size_t at) const { return at < size() ? tokens_[at] : tokens_.back(); }

  /// Empty unless it is an identifier or a keyword.
  [[nodiscard]] llvm::StringRef word(std::size_t at) const;
  [[nodiscard]] const AddressSpace* space(std::size_t at) const;

  /// The bracket that matches this one. Any other token, or a bracket that has none, gives itself.
  [[nodiscard]] std::size_t partner(std::size_t at) const { return at < size() ? places_[at].partner : at; }
  /// What follows a token, or the whole group that it opens.
  [[nodiscard]] std::size_t after(std::size_t at) const { return std::max(at, partner(at)) + 1; }
  /// The innermost bracket that is open there; `size()` if none is.
  [[nodiscard]] std::size_t opener(std::size_t at) const { return places_[at].opener; }
  /// Namespaces count as the file.
  [[nodiscard]] Scope scope(std::size_t at) const;

  [[nodiscard]] bool opens_attributes(std::size_t at) const;
  [[nodiscard]] std::size_t past_attributes(std::size_t at) const;
  [[nodiscard]] bool starts_statement(std::size_t at) const;
  /// Whether a declaration has this word as a specifier or an attribute, so not in its parameters or its
  /// body.
  [[nodiscard]] bool declares_with(std::size_t start, llvm::StringRef name) const;
  [[nodiscard]] std::optional<SpacedLocal> spaced_local(std::size_t start) const;
  /// The `;` that ends a statement, or the comma before its next declarator.
  [[nodiscard]] std::size_t end_of_declarator(std::size_t at) const;

  /// If an address space stands there as a method's qualifier, the end of the method's declarator.
  [[nodiscard]] std::optional<std::size_t> end_of_qualified_method(std::size_t at) const;
  /// Whether the qualifier there follows a constructor's parameters.
  [[nodiscard]] bool qualifies_constructor(std::size_t at) const;
  /// Whether it names a parameter that is an array in an address space.
  [[nodiscard]] bool is_array_parameter(std::size_t at) const;
  /// Whether a string literal there is a value. Elsewhere, the grammar wants the literal itself.
  [[nodiscard]] bool is_string_value(std::size_t at) const;
  /// The first token of the operand of the cast that starts there, and the one after its last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> operand_of_cast(std::size_t start) const;
  /// Whether it is a `)` that only groups, round a name with its members, subscripts and calls.
  [[nodiscard]] bool closes_lone_operand(std::size_t at) const;
  /// The `:` that goes with a `?`.
  [[nodiscard]] std::optional<std::size_t> colon_of(std::size_t question) const;

 private:
  struct Place {
    std::size_t partner;
    std::size_t opener;
    Scope opens = Scope::brackets;
  };

  [[nodiscard]] Scope scope_opened_by(std::size_t brace) const;
  [[nodiscard]] bool is_operand_of_specifier(std::size_t bracket) const;
  [[nodiscard]] int angle_step(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_unary(std::size_t at) const;
  [[nodiscard]] std::size_t past_template_arguments(std::size_t start) const;

  std::vector<clang::Token> tokens_;
  std::vector<Place> places_;
};

}  // namespace gridsan::metal
