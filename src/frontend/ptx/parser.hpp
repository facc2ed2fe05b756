// The syntax of the body of a PTX function. What an opcode or a name means is left to the translator.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/ptx/types.hpp"

namespace gridsan::ptx {

struct Operand {
  enum class Kind : std::uint8_t {
    name,
    integer,
    single_precision,  ///< `0f3f800000`
    double_precision,  ///< `0d3ff0000000000000` or `1.0`
    address,           ///< `[name + value]`, where the name may be empty.
    vector,            ///< `{a, b}`
    pair,              ///< `a|b`
  };
  Kind kind = Kind::name;
  std::string name;
  bool is_negated = false;  ///< `!name`
  std::uint64_t value = 0;  ///< Of a float, its bits.
  std::vector<Operand> parts;
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;  ///< Types too, in order and without their dots.
  std::vector<Operand> operands;
};

struct Declaration {
  Type type;
  std::vector<std::string> names;
};

struct Label {
  std::string name;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  std::variant<Instruction, Declaration, Label, Block> content;
};

/// Throws a Refusal.
Block parse(std::string_view text);

}  // namespace gridsan::ptx
