#include "passes/mark_narrowing.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/sites.hpp"

namespace gridsan {
namespace {

bool is_signed(const llvm::DIType* type) {
  while (const auto* const derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type))
    type = derived->getBaseType();
  const auto* const basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(type);
  return basic != nullptr && basic->getSignedness() == llvm::DIBasicType::Signedness::Signed;
}

/// The user's source before a position, and from it on. Both are empty if it lies elsewhere.
std::pair<llvm::StringRef, llvm::StringRef> text_around(const llvm::DILocation* place,
                                                        const KernelModule& program) {
  if (place == nullptr || place->getColumn() == 0) return {};
  const auto source = program.sources.find(place->getFilename().str());
  if (source == program.sources.end()) return {};
  const llvm::StringRef text = source->second;
  llvm::StringRef line = text;
  for (unsigned number = 1; number < place->getLine(); ++number) line = line.split('\n').second;
  const std::size_t offset = text.size() - line.size() + place->getColumn() - 1;
  return {text.take_front(offset), text.substr(offset)};
}

/// Only the source tells. Clang puts a conversion at the start of its operand, also inside a cast of C++'s,
/// and a cast of C's at its bracket. A macro may hold a cast too.
bool is_implicit(const llvm::TruncInst& cast, const llvm::DILocalVariable& variable,
                 const KernelModule& program) {
  if (variable.isArtificial()) return true;
  auto [before, operand] = text_around(cast.getDebugLoc(), program);
  if (operand.empty() || operand.front() == '(' || llvm::isUpper(operand.front())) return false;
  before = before.rtrim();
  if (!before.consume_back("(")) return before.ends_with("=") || before.ends_with(",");
  return variable.isParameter() && before.rtrim().ends_with(variable.getScope()->getName());
}

bool is_query(const llvm::Value* value, GridsanQuery what) {
  return intrinsic_of(value) == Intrinsic::query &&
         operand_or(*llvm::cast<llvm::CallInst>(value), 0, gridsan_query_dimensions) == what;
}

bool is_computed(const llvm::Value* value) {
  while (llvm::isa<llvm::CastInst>(value)) value = llvm::cast<llvm::User>(value)->getOperand(0);
  return llvm::isa<llvm::BinaryOperator>(value);
}

enum class Quantity : std::uint8_t { other, size, id };

/// An id is one that the launch gives, or a sum of such, each scaled only by sizes that the launch gives.
Quantity classify(const llvm::Value* value, int depth = 0) {
  if (intrinsic_of(value) == Intrinsic::query) {
    const auto what = operand_or(*llvm::cast<llvm::CallInst>(value), 0, gridsan_query_dimensions);
    const bool is_id = what == gridsan_query_global_id || what == gridsan_query_local_id ||
                       what == gridsan_query_group_id || what == gridsan_query_local_index;
    return is_id ? Quantity::id : Quantity::size;
  }
  if (llvm::isa<llvm::TruncInst, llvm::ZExtInst>(value) && value->getType()->getScalarSizeInBits() >= 32)
    return classify(llvm::cast<llvm::User>(value)->getOperand(0), depth);
  const auto* const operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (operation == nullptr || depth > 6) return Quantity::other;
  const Quantity left = classify(operation->getOperand(0), depth + 1);
  const Quantity right = classify(operation->getOperand(1), depth + 1);
  if (left == Quantity::other || right == Quantity::other) return Quantity::other;
  if (operation->getOpcode() == llvm::Instruction::Sub &&
      is_query(operation->getOperand(1), gridsan_query_global_offset) &&
      is_query(operation->getOperand(0), gridsan_query_global_id))
    return left;
  // `x + y` tells no threads apart.
  if (std::min(left, right) == Quantity::id && llvm::none_of(operation->operand_values(), is_computed))
    return Quantity::other;
  const bool scales =
      operation->getOpcode() == llvm::Instruction::Mul && std::min(left, right) == Quantity::size;
  return scales || operation->getOpcode() == llvm::Instruction::Add ? std::max(left, right) : Quantity::other;
}

/// Works an id out again in 64 bits.
llvm::Value* widened(llvm::IRBuilder<>& builder, llvm::Value* id) {
  if (llvm::isa<llvm::CastInst>(id)) return widened(builder, llvm::cast<llvm::User>(id)->getOperand(0));
  const auto* const operation = llvm::dyn_cast<llvm::BinaryOperator>(id);
  if (operation == nullptr) return id;
  return builder.CreateBinOp(operation->getOpcode(), widened(builder, operation->getOperand(0)),
                             widened(builder, operation->getOperand(1)));
}

}  // namespace

void mark_narrowing(llvm::Function& step, const KernelModule& program) {
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store == nullptr || !llvm::isa<llvm::AllocaInst>(store->getPointerOperand())) continue;
    const llvm::DILocalVariable* const variable =
        variable_of(*llvm::cast<llvm::AllocaInst>(store->getPointerOperand()));
    auto* const value = llvm::dyn_cast<llvm::Instruction>(store->getValueOperand());
    const auto* const cast = llvm::dyn_cast_or_null<llvm::TruncInst>(value);
    if (variable == nullptr || value == nullptr || !value->getType()->isIntegerTy()) continue;
    const unsigned bits = value->getType()->getIntegerBitWidth();
    if (bits != 32 && (bits > 32 || cast == nullptr || !is_implicit(*cast, *variable, program))) continue;
    if (cast == nullptr && value->getOpcode() != llvm::Instruction::Add) continue;

    llvm::IRBuilder<> builder(store);
    builder.SetCurrentDebugLocation(value->getDebugLoc());
    set_variable(*call_intrinsic(builder, Intrinsic::narrow, builder.getVoidTy(), value), variable);
  }
}

void keep_narrowed_ids(llvm::Function& step, KernelInfo& info) {
  for (llvm::CallInst* marker : calls_of(step, Intrinsic::narrow)) {
    llvm::Value* const value = marker->getArgOperand(0);
    llvm::Value* const id =
        llvm::isa<llvm::TruncInst>(value) ? llvm::cast<llvm::User>(value)->getOperand(0) : value;
    const llvm::DILocalVariable& variable = *variable_of(*marker);
    // A front end's own variable stands for a parameter that the launch fills, where a size must fit too.
    const Quantity quantity = classify(id);
    const bool is_users = info.user_files.contains(std::string_view(variable.getFilename()));
    if (variable.isArtificial() ? quantity != Quantity::other : is_users && quantity == Quantity::id) {
      const SiteId site =
          add_site(info, marker->getDebugLoc(),
                   {.kind = SiteKind::narrowing,
                    .value = shape_of(value->getType(), step.getDataLayout()),
                    .is_size = quantity == Quantity::size,
                    .type = is_signed(variable.getType()) ? gridsan_type_i64 : gridsan_type_u64,
                    .name = variable.getName().str()});
      llvm::IRBuilder<> builder(marker);
      call_intrinsic(builder, Intrinsic::narrow, builder.getVoidTy(),
                     {widened(builder, id), builder.getInt32(site)});
    }
    marker->eraseFromParent();
  }
}

}  // namespace gridsan
