#include "frontend/metal/rewrite.hpp"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <map>

#include "frontend/metal/attributes.hpp"
#include "frontend/metal/method_spaces.hpp"
#include "frontend/metal/tokens.hpp"

namespace gridsan::metal {
namespace {

namespace tok = clang::tok;
using llvm::StringRef;
using Scope = Tokens::Scope;

std::vector<clang::Token> read_input(clang::Preprocessor& preprocessor) {
  std::vector<clang::Token> tokens;
  while (tokens.empty() || tokens.back().isNot(tok::eof)) preprocessor.Lex(tokens.emplace_back());
  return tokens;
}

bool is_stage_keyword(std::string_view word) {
  return std::ranges::any_of(stage_attributes,
                             [&](const auto& stage) { return stage.is_keyword && stage.name == word; });
}

bool is_metal_attribute(std::string_view name) {
  const auto is_named = [&](const auto& attribute) { return attribute.name == name; };
  return llvm::any_of(stage_attributes, is_named) || llvm::any_of(id_attributes, is_named) ||
         llvm::is_contained(kernel_attributes, name) || llvm::is_contained(other_attributes, name);
}

constexpr std::array<StringRef, 2> swizzle_alphabets{"xyzw", "rgba"};

/// The lanes that a swizzle names; none for any other word.
llvm::SmallVector<std::size_t, 4> lanes_of(StringRef word) {
  llvm::SmallVector<std::size_t, 4> lanes;
  for (const StringRef alphabet : swizzle_alphabets)
    if (word.size() <= 4 && word.find_first_not_of(alphabet) == StringRef::npos)
      for (const char letter : word) lanes.push_back(alphabet.find(letter));
  return lanes;
}

class Rewriter {
 public:
  Rewriter(clang::Preprocessor& preprocessor, const Mends& mends)
      : preprocessor_(preprocessor), mends_(mends), in_(read_input(preprocessor)) {
    for (std::size_t at = 0; at < in_.size(); ++at)
      if (in_.scope(at) == Scope::record && !lanes_of(in_.word(at)).empty()) members_.insert(in_.word(at));
  }

  std::vector<clang::Token> rewrite() && {
    rewrite(0, in_.size());
    return std::move(out_);
  }

 private:
  void rewrite(std::size_t at, std::size_t end) {
    while (at < end) {
      emit_pending(at);
      const std::size_t next = in_.starts_statement(at) ? rewrite_statement_start(at) : at;
      at = next != at ? next : rewrite_token(at);
    }
    emit_pending(end);
  }

  void emit_pending(std::size_t at) {
    if (const auto pending = pending_.extract(at)) emit(pending.mapped(), at);
  }

  // Each of these gives the first token that it has not dealt with.

  std::size_t rewrite_token(std::size_t at) {
    if (dropped_.contains(at)) return at + 1;
    if (mends_.contains(in_[at].getLocation().getRawEncoding())) mend(at);
    if (in_.opens_attributes(at)) return rewrite_attributes(at);
    switch (in_[at].getKind()) {
      case tok::identifier: return rewrite_word(at);
      case tok::numeric_constant: return rewrite_number(at);
      case tok::string_literal: return rewrite_string(at);

      case tok::kw_double: refuse_double(at); break;
      default: break;
    }
    return copy(at);
  }

  std::size_t rewrite_statement_start(std::size_t at) {
    if (in_.scope(at) == Scope::block) {
      const std::optional<SpacedLocal> local = in_.spaced_local(at);
      return local ? rewrite_local(at, *local) : at;
    }
    if (in_.scope(at) != Scope::file) return at;
    if (in_[at].is(tok::kw_template) && in_[at + 1].isNot(tok::less)) {
      if (in_.declares_with(at, "host_name") || in_.declares_with(at, "kernel")) emit("extern", at);
    } else if (in_.declares_with(at, "function_constant")) {
      emit("extern", at);
      drop_specifiers(at, {tok::kw_static, tok::kw_extern, tok::kw_constexpr});
    }
    return at;
  }

  void drop_specifiers(std::size_t start, llvm::ArrayRef<tok::TokenKind> kinds) {
    for (std::size_t at = start; !in_.word(at).empty(); ++at)
      if (llvm::is_contained(kinds, in_[at].getKind())) dropped_.insert(at);
  }

  /// Gives each declarator a declaration of its own, so that a statement can follow it.
  std::size_t rewrite_local(std::size_t start, const SpacedLocal& local) {
    drop_specifiers(start, tok::kw_static);
    if (local.space->number == address_space::constant) {
      emit("static", start);
      return start;
    }
    for (std::size_t name = local.first_name;;) {
      const bool is_pointer = in_[name].isOneOf(tok::star, tok::amp);
      for (std::size_t at = start; at < in_.past_attributes(start);) at = rewrite_token(at);
      if (!is_pointer) emit("static", start);
      for (std::size_t at = in_.past_attributes(start); at < local.first_name;) at = rewrite_token(at);
      const std::size_t end = in_.end_of_declarator(name);
      if (is_pointer)
        rewrite(name, end);
      else
        rewrite_threadgroup_declarator(name, end);
      if (in_[end].isNot(tok::comma)) return end;
      emit(";", end);
      name = end + 1;
    }
  }

  void rewrite_threadgroup_declarator(std::size_t name, std::size_t end) {
    std::size_t value = name;
    while (value < end && !in_[value].isOneOf(tok::equal, tok::l_brace)) value = in_.after(value);
    rewrite(name, std::min(value, end));
    if (value >= end) return;
    emit("; __gridsan_initialize(" + in_.word(name).str() + ",", name);
    rewrite(in_[value].is(tok::equal) ? value + 1 : value, end);
    emit(")", name);
  }

  std::size_t rewrite_word(std::size_t at) {
    if (in_[at - 1].isOneOf(tok::period, tok::arrow)) return rewrite_member(at);
    if (const AddressSpace* const space = in_.space(at)) return rewrite_space(at, *space);
    const StringRef word = in_.word(at);
    if (word == "coherent") {
      const std::size_t next = in_[at + 1].is(tok::l_paren) ? in_.after(at + 1) : at + 1;
      if (!in_.word(next).empty()) return next;
    }
    const bool precedes_specifier =
        !in_.word(at + 1).empty() || in_.opens_attributes(at + 1) || in_[at + 1].is(tok::coloncolon);
    if (precedes_specifier && in_.scope(at) == Scope::file && is_stage_keyword(word)) {
      emit("__attribute__((", at);
      emit_annotation(at);
      emit("))", at);
      return at + 1;
    }
    return in_.is_array_parameter(at) ? rewrite_array_parameter(at) : copy(at);
  }

  std::size_t rewrite_space(std::size_t at, const AddressSpace& space) {
    const bool is_generic = space.number == address_space::generic;
    const std::optional<std::size_t> end = in_.end_of_qualified_method(at);
    if (space.number == address_space::constant && !(end && in_.qualifies_constructor(at))) emit("const", at);
    if (end) {
      pending_[*end] += "__attribute__((" + method_attribute(space) + "))";
      if (!is_generic && in_.scope(at) == Scope::record)
        pending_[in_.after(in_.opener(at))] = std::string("__attribute__((") + class_attribute + "))";
    } else if (!is_generic) {
      emit("__attribute__((address_space(" + std::to_string(space.number) + ")))", at);
    }
    return at + 1;
  }

  std::size_t rewrite_array_parameter(std::size_t name) {
    const std::size_t bound = in_.past_attributes(name + 1);
    emit("(*", name);
    copy(name);
    rewrite(name + 1, bound);
    emit(")", name);
    return in_.after(bound);
  }

  /// A swizzle of a swizzle is folded, unless the first may be a member of one of the program's structs.
  std::size_t rewrite_member(std::size_t at) {
    auto lanes = lanes_of(in_.word(at));
    if (lanes.size() < 2 || members_.contains(in_.word(at))) return copy(at);
    bool is_folded = false;
    std::size_t next = past_parentheses(at + 1);
    for (; lanes.size() > 1 && in_[next].is(tok::period); next = past_parentheses(next + 2)) {
      auto picked = lanes_of(in_.word(next + 1));
      if (picked.empty() || *llvm::max_element(picked) >= lanes.size()) break;
      for (std::size_t& lane : picked) lane = lanes[lane];
      lanes = picked;
      dropped_.insert(next);
      dropped_.insert(next + 1);
      is_folded = true;
    }
    std::string name;
    std::string numbers;
    for (const std::size_t lane : lanes) {
      name += swizzle_alphabets.front()[lane];
      numbers += (numbers.empty() ? "" : ",") + std::to_string(lane);
    }
    const bool is_indexed = lanes.size() > 1 && in_[next].is(tok::l_square);
    if (!is_indexed && !is_folded) return copy(at);
    emit(is_indexed ? "template __pick<" + numbers + ">()" : name, at);
    return at + 1;
  }

  /// Macros put each argument in parentheses, which change nothing there.
  [[nodiscard]] std::size_t past_parentheses(std::size_t at) const {
    while (in_.closes_lone_operand(at)) ++at;
    return at;
  }

  /// Takes a whole run of attribute lists, as C++'s own may not follow annotations everywhere.
  std::size_t rewrite_attributes(std::size_t start) {
    std::vector<std::size_t> metal;
    std::size_t end = start;
    for (; in_.opens_attributes(end); end = in_.after(end)) {
      const std::size_t close = in_.partner(end + 1);
      for (std::size_t name = end + 2, stop = name; name < close; name = ++stop) {
        while (stop < close && in_[stop].isNot(tok::comma)) stop = in_.after(stop);
        if (is_metal_attribute(in_.word(name)) && in_[name + 1].isNot(tok::coloncolon)) {
          metal.push_back(name);
          continue;
        }
        emit("[[", end);
        rewrite(name, stop);
        emit("]]", close);
      }
    }
    // Only C++'s form can stand between a name and its bounds, and only GNU's among specifiers.
    const bool follows_name = in_[end].is(tok::l_square);
    for (const std::size_t name : metal) {
      emit(follows_name ? "[[clang::" : "__attribute__((", name);
      emit_annotation(name);
      emit(follows_name ? "]]" : "))", name);
    }
    return end;
  }

  void emit_annotation(std::size_t name) {
    const std::string_view word = in_.word(name);
    emit(("annotate(\"" + llvm::Twine(annotation_prefix) + word + "\"").str(), name);
    if (in_[name + 1].is(tok::l_paren) && llvm::is_contained(kernel_attributes, word)) {
      // On a parameter or a member it names a function constant, whose address alone is known here.
      const bool is_condition =
          word == "function_constant" && in_.scope(in_.opener(in_.opener(name))) != Scope::file;
      emit(is_condition ? ", &" : ",", name);
      rewrite(name + 2, in_.partner(name + 1));
    }
    emit(")", name);
  }

  std::size_t rewrite_number(std::size_t at) {
    llvm::SmallString<32> buffer;
    const std::string text = preprocessor_.getSpelling(in_[at], buffer).lower();
    StringRef digits = text;
    if (digits.find_first_of(digits.starts_with("0x") ? "p" : ".e") == StringRef::npos) return copy(at);
    if (digits.consume_back("bf"))
      emit("::bfloat(" + digits.str() + "f)", at);
    else if (digits.consume_back("h"))
      emit(digits.str() + "f16", at);
    else if (!digits.contains('f') || (digits.starts_with("0x") && !digits.rsplit('p').second.contains('f')))
      emit(digits.rtrim('l').str() + "f", at);
    else
      copy(at);
    return at + 1;
  }

  std::size_t rewrite_string(std::size_t first) {
    const bool is_value = in_.is_string_value(first);
    if (is_value) emit("((__gridsan_text)", first);
    std::size_t at = first;
    while (in_[at].is(tok::string_literal)) at = copy(at);
    if (is_value) emit(")", first);
    return at;
  }

  void mend(std::size_t at) {
    if (in_[at].isNot(tok::question)) {
      const auto [first, end] = in_.operand_of_cast(at);
      pending_[first] += "__gridsan_widened(";
      pending_[end].insert(0, ")");
    } else if (const std::optional<std::size_t> colon = in_.colon_of(at)) {
      // An assignment is the one prefix that takes in a whole operand, whose end the tokens do not tell.
      for (const std::size_t before : {at, *colon}) pending_[before + 1] += "__gridsan_operand() =";
    }
  }

  void refuse_double(std::size_t at) {
    if (preprocessor_.getSourceManager().isInSystemHeader(in_[at].getLocation())) return;
    clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
    diagnostics.Report(
        in_[at].getLocation(),
        diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "'double' is not supported in Metal"));
  }

  std::size_t copy(std::size_t at) {
    out_.push_back(in_[at]);
    return at + 1;
  }

  void emit(const std::string& text, std::size_t in_place_of) {
    const auto [entry, is_new] = lexed_.try_emplace(text);
    if (is_new) entry->second = lex(text);
    for (clang::Token token : entry->second) {
      token.setLocation(in_[in_place_of].getLocation());
      out_.push_back(token);
    }
  }

  std::vector<clang::Token> lex(const std::string& text) {
    // Literals point into their text for as long as the parser runs.
    char* const kept = preprocessor_.getPreprocessorAllocator().Allocate<char>(text.size() + 1);
    std::copy_n(text.c_str(), text.size() + 1, kept);
    clang::Lexer lexer({}, preprocessor_.getLangOpts(), kept, kept, kept + text.size());
    std::vector<clang::Token> tokens;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
      if (token.is(tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
      tokens.push_back(token);
    }
    return tokens;
  }

  clang::Preprocessor& preprocessor_;
  const Mends& mends_;
  const Tokens in_;
  std::vector<clang::Token> out_;
  llvm::StringSet<> members_;                   ///< Names in classes that are spelt like swizzles.
  std::map<std::size_t, std::string> pending_;  ///< Text that goes before a later token.
  llvm::DenseSet<std::size_t> dropped_;
  llvm::StringMap<std::vector<clang::Token>> lexed_;
};

}  // namespace

void rewrite_input(clang::Preprocessor& preprocessor, const Mends& mends) {
  const std::vector<clang::Token> tokens = Rewriter(preprocessor, mends).rewrite();
  auto stream = std::make_unique<clang::Token[]>(tokens.size());
  std::ranges::copy(tokens, stream.get());
  preprocessor.EnterTokenStream(std::move(stream), tokens.size(), /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/false);
}

}  // namespace gridsan::metal
