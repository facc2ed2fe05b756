// LLVM's arithmetic on bit-vectors. Every value is one: a vector has its first lane lowest.
#pragma once

#include <z3++.h>

#include <optional>
#include <span>

namespace llvm {
class Constant;
class GetElementPtrInst;
class Instruction;
}  // namespace llvm

namespace gridsan {

/// Nothing for one that is not made of numbers.
std::optional<z3::expr> constant_term(z3::context& context, const llvm::Constant& constant);

/// Whether `operation_term` knows the instruction. Of floating point it knows comparisons alone.
bool has_operation_term(const llvm::Instruction& instruction);

/// `operands` are those of the instruction, or the arguments of a call.
z3::expr operation_term(const llvm::Instruction& instruction, std::span<const z3::expr> operands);

/// What a `getelementptr` adds to its first operand.
z3::expr offset_term(const llvm::GetElementPtrInst& element, std::span<const z3::expr> operands);

/// Whether the operands of a comparison of floating-point scalars are numbers.
z3::expr are_finite(const llvm::Instruction& comparison, std::span<const z3::expr> operands);

}  // namespace gridsan
