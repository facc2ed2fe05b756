#include "frontend/metal/tokens.hpp"

#include <clang/Basic/IdentifierTable.h>

#include <algorithm>

namespace gridsan::metal {

namespace tok = clang::tok;

Tokens::Tokens(std::vector<clang::Token> tokens) : tokens_(std::move(tokens)) {
  std::vector<std::size_t> open{size()};
  places_.reserve(size());
  for (std::size_t at = 0; at < size(); ++at) {
    places_.push_back({.partner = at, .opener = open.back()});
    if (tokens_[at].is(tok::l_brace)) places_[at].opens = scope_opened_by(at);
    if (tokens_[at].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      open.push_back(at);
    } else if (tokens_[at].isOneOf(tok::r_paren, tok::r_square, tok::r_brace) && open.size() > 1) {
      places_[at].partner = open.back();
      places_[open.back()].partner = at;
      open.pop_back();
      places_[at].opener = open.back();
    }
  }
}

llvm::StringRef Tokens::word(std::size_t at) const {
  const clang::Token& token = (*this)[at];
  return token.isAnnotation() || token.getIdentifierInfo() == nullptr ? ""
                                                                      : token.getIdentifierInfo()->getName();
}

const AddressSpace* Tokens::space(std::size_t at) const {
  const auto* const found =
      std::ranges::find(address_spaces, std::string_view(word(at)), &AddressSpace::keyword);
  return found == address_spaces.end() ? nullptr : found;
}

Tokens::Scope Tokens::scope(std::size_t at) const {
  return opener(at) == size() ? Scope::file : places_[opener(at)].opens;
}

bool Tokens::is_operand_of_specifier(std::size_t bracket) const {
  return (*this)[bracket - 1].isOneOf(tok::kw___attribute, tok::kw_alignas, tok::kw_decltype, tok::kw_typeof);
}

Tokens::Scope Tokens::scope_opened_by(std::size_t brace) const {
  if ((*this)[brace - 2].is(tok::kw_extern)) return Scope::file;
  int depth = 0;
  for (std::size_t at = brace - 1;; at = std::min(at, partner(at)) - 1) {
    const clang::Token& token = (*this)[at];
    depth -= angle_step(at);
    if (token.is(tok::kw_namespace)) return Scope::file;
    if (depth == 0 && token.isOneOf(tok::kw_struct, tok::kw_class, tok::kw_union)) return Scope::record;
    const bool has_parameters = depth == 0 && token.is(tok::r_paren) && !is_operand_of_specifier(partner(at));
    if (has_parameters || token.isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace, tok::l_paren))
      return Scope::block;
  }
}

int Tokens::angle_step(std::size_t at) const {
  switch ((*this)[at].getKind()) {
    case tok::less: return 1;
    case tok::greater: return -1;
    case tok::greatergreater: return -2;
    default: return 0;
  }
}

bool Tokens::opens_attributes(std::size_t at) const {
  return (*this)[at].is(tok::l_square) && (*this)[at + 1].is(tok::l_square) &&
         partner(at + 1) + 1 == partner(at);
}

std::size_t Tokens::past_attributes(std::size_t at) const {
  while (opens_attributes(at) || (*this)[at].is(tok::kw_alignas))
    at = after(opens_attributes(at) ? at : at + 1);
  return at;
}

bool Tokens::starts_statement(std::size_t at) const {
  const clang::Token& before = (*this)[at - 1];
  return !(*this)[at].isAnnotation() && scope(at) != Scope::brackets &&
         (before.isAnnotation() || before.isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace));
}

bool Tokens::declares_with(std::size_t start, llvm::StringRef name) const {
  for (std::size_t at = start; !(*this)[at].isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace);
       at = (*this)[at].is(tok::l_paren) ? after(at) : at + 1)
    if (word(at) == name) return true;
  return false;
}

std::optional<SpacedLocal> Tokens::spaced_local(std::size_t start) const {
  SpacedLocal local;
  int depth = 0;
  for (std::size_t at = past_attributes(start);; at = past_attributes(after(at))) {
    const clang::Token& token = (*this)[at];
    if (token.isOneOf(tok::eof, tok::semi, tok::r_brace)) break;
    depth += angle_step(at);
    if (depth != 0 || (token.is(tok::l_paren) && is_operand_of_specifier(at))) continue;
    if (token.isOneOf(tok::kw_typedef, tok::kw_using, tok::kw_extern)) return std::nullopt;
    // What a pointer or a reference leads to is not the variable.
    if ((*this)[token.is(tok::l_paren) ? at + 1 : at].isOneOf(tok::star, tok::amp, tok::ampamp))
      local.space = nullptr;
    if (token.isOneOf(tok::equal, tok::comma, tok::l_square, tok::l_brace, tok::l_paren)) break;
    if (space(at) != nullptr)
      local = {.space = space(at)};  // A name that comes before it is a type's.
    else if (token.is(tok::identifier))
      local.first_name = at;
  }
  if (local.space == nullptr || local.first_name == 0) return std::nullopt;
  const unsigned number = local.space->number;
  return number == address_space::shared || number == address_space::constant ? std::optional(local)
                                                                              : std::nullopt;
}

std::size_t Tokens::end_of_declarator(std::size_t at) const {
  const auto starts_declarator = [&](std::size_t name) {
    if ((*this)[name].isOneOf(tok::star, tok::amp)) ++name;
    return (*this)[name].is(tok::identifier) &&
           (*this)[name + 1].isOneOf(tok::equal, tok::l_square, tok::l_brace, tok::comma, tok::semi);
  };
  while (!(*this)[at].isOneOf(tok::eof, tok::semi, tok::r_brace) &&
         !((*this)[at].is(tok::comma) && starts_declarator(at + 1)))
    at = after(at);
  return at;
}

std::optional<std::size_t> Tokens::end_of_qualified_method(std::size_t at) const {
  const auto is_qualifier = [&](std::size_t each) {
    return (*this)[each].isOneOf(tok::kw_const, tok::kw_volatile, tok::amp, tok::ampamp);
  };
  std::size_t before = at - 1;
  while (is_qualifier(before)) --before;
  if ((*this)[before].isNot(tok::r_paren) || is_operand_of_specifier(partner(before))) return std::nullopt;

  std::size_t end = at + 1;
  while (is_qualifier(end)) ++end;
  const auto is_end = [&] {
    return (*this)[end].isOneOf(tok::eof, tok::l_brace, tok::semi, tok::colon, tok::equal);
  };
  if (!is_end() && !opens_attributes(end) &&
      !(*this)[end].isOneOf(tok::kw_noexcept, tok::arrow, tok::kw___attribute))
    return std::nullopt;
  while (!is_end()) end = after(end);
  return end;
}

bool Tokens::qualifies_constructor(std::size_t at) const {
  const std::size_t name = partner(at - 1) - 1;
  if ((*this)[name].isNot(tok::identifier) || (*this)[name - 1].is(tok::kw_operator)) return false;
  // Only a constructor has a name that is in the head of its class, or earlier in its own declaration.
  for (std::size_t each = (scope(at) == Scope::record ? opener(at) : name) - 1;
       !(*this)[each].isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace); --each)
    if (word(each) == word(name)) return true;
  return false;
}

bool Tokens::is_array_parameter(std::size_t at) const {
  if ((*this)[past_attributes(at + 1)].isNot(tok::l_square) || (*this)[opener(at)].isNot(tok::l_paren))
    return false;
  bool has_space = false;
  int depth = 0;
  for (std::size_t each = at - 1; each != opener(at); each = std::min(each, partner(each)) - 1) {
    const clang::Token& token = (*this)[each];
    depth -= angle_step(each);
    if (depth != 0) continue;
    if (token.is(tok::comma)) break;
    if (token.isOneOf(tok::star, tok::amp, tok::ampamp, tok::equal, tok::semi, tok::colon)) return false;
    has_space |= space(each) != nullptr && space(each)->number != address_space::generic;
  }
  return has_space;
}

bool Tokens::is_string_value(std::size_t at) const {
  if ((*this)[at - 1].isOneOf(tok::kw_extern, tok::kw_operator)) return false;
  if ((*this)[at - 1].is(tok::equal) && (*this)[at - 2].is(tok::r_square) &&
      (*this)[partner(at - 2) - 2].isOneOf(tok::kw_char, tok::kw_const))
    return false;
  for (std::size_t open = opener(at); (*this)[open].isOneOf(tok::l_paren, tok::l_square);
       open = opener(open)) {
    if (opens_attributes(open) || (*this)[open - 2].is(tok::kw_asm) ||
        (*this)[open - 1].isOneOf(tok::kw_static_assert, tok::kw__Static_assert, tok::kw_asm,
                                  tok::kw___attribute, tok::kw___declspec, tok::kw_sizeof) ||
        word(open - 1).starts_with("__builtin_"))
      return false;
  }
  return true;
}

std::pair<std::size_t, std::size_t> Tokens::operand_of_cast(std::size_t start) const {
  if ((*this)[start].is(tok::l_paren)) return {after(start), end_of_unary(after(start))};
  std::size_t at = start;
  for (int depth = 0; (*this)[at].isNot(tok::eof); at = after(at)) {
    depth += angle_step(at);
    if (depth == 0 && (*this)[at].is(tok::l_paren) && !is_operand_of_specifier(at)) break;
  }
  return {at + 1, partner(at)};
}

std::size_t Tokens::end_of_unary(std::size_t at) const {
  const auto is_cast = [&] { return (*this)[at].is(tok::l_paren) && !word(after(at)).empty(); };
  while (is_cast() || (*this)[at].isOneOf(tok::minus, tok::plus, tok::star, tok::coloncolon)) at = after(at);
  for (at = after(at);;) {
    if ((*this)[at].isOneOf(tok::period, tok::arrow, tok::coloncolon))
      at += 2;
    else if ((*this)[at].isOneOf(tok::l_square, tok::l_paren))
      at = after(at);
    else if (const std::size_t call = past_template_arguments(at); call != at)
      at = call;
    else
      return at;
  }
}

std::size_t Tokens::past_template_arguments(std::size_t start) const {
  if ((*this)[start].isNot(tok::less)) return start;
  int depth = 0;
  for (std::size_t at = start;
       !(*this)[at].isOneOf(tok::eof, tok::semi, tok::r_paren, tok::ampamp, tok::pipepipe, tok::question);
       at = after(at)) {
    depth += angle_step(at);
    if (depth <= 0) return (*this)[at + 1].isOneOf(tok::l_paren, tok::coloncolon) ? at + 1 : start;
  }
  return start;
}

bool Tokens::closes_lone_operand(std::size_t at) const {
  const std::size_t open = partner(at);
  if ((*this)[at].isNot(tok::r_paren) || open >= at) return false;
  const clang::Token& before = (*this)[open - 1];
  const bool follows_condition = before.is(tok::r_paren) && (*this)[partner(open - 1) - 1].isOneOf(
                                                                tok::kw_if, tok::kw_for, tok::kw_while);
  if (!follows_condition &&
      before.isOneOf(tok::identifier, tok::greater, tok::greatergreater, tok::r_paren, tok::r_square))
    return false;
  for (std::size_t part = after(open + 1); part < at; part = after(part)) {
    const bool is_member = (*this)[part - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon);
    if (!is_member &&
        !(*this)[part].isOneOf(tok::period, tok::arrow, tok::coloncolon, tok::l_square, tok::l_paren))
      return false;
  }
  return true;
}

std::optional<std::size_t> Tokens::colon_of(std::size_t question) const {
  int open = 0;
  for (std::size_t at = question; !(*this)[at].isOneOf(tok::eof, tok::semi); at = after(at)) {
    if ((*this)[at].is(tok::question)) ++open;
    if ((*this)[at].is(tok::colon) && --open == 0) return at;
  }
  return std::nullopt;
}

}  // namespace gridsan::metal
