#include "passes/quick_path.hpp"

#include "passes/race_checks.hpp"

namespace gridsan {
namespace {

/// Memory that the host owns can lie anywhere.
const llvm::Align unaligned(1);

}  // namespace

llvm::Value* QuickPath::load(llvm::Type* type) {
  require_inside(offsetof(ObjectView, read_limit));
  require_defined();
  if (access_.checks_races) emit_race_check(emit_, access_, threads_, Touching::read, slow_);
  return emit_.CreateAlignedLoad(type, address(offsetof(ObjectView, data)), unaligned, access_.is_volatile);
}

void QuickPath::store(llvm::Value* value, llvm::function_ref<void(llvm::Value*)> before) {
  require_inside(offsetof(ObjectView, write_limit));
  if (access_.checks_races) emit_race_check(emit_, access_, threads_, Touching::write, slow_);
  llvm::Value* const data = address(offsetof(ObjectView, data));
  if (before) before(data);
  emit_.store_where(threads_.active, value, data, unaligned)->setVolatile(access_.is_volatile);
  if (emit_.variant().undefined_values) mark_defined();
}

llvm::Value* QuickPath::update(llvm::Type* type, llvm::function_ref<llvm::Value*(llvm::Value*)> combine) {
  require_inside(offsetof(ObjectView, read_limit));
  require_inside(offsetof(ObjectView, write_limit));
  require_defined();
  if (access_.checks_races) emit_race_check(emit_, access_, threads_, Touching::update, slow_);
  llvm::Value* const data = address(offsetof(ObjectView, data));
  llvm::Value* const old = emit_.CreateAlignedLoad(type, data, unaligned);
  emit_.CreateAlignedStore(combine(old), data, unaligned);
  return old;
}

void QuickPath::require_inside(std::size_t limit) {
  // With fences about, a volatile access can order others, which only the engine tracks.
  if (access_.is_volatile && target_.space == Space::global && emit_.info().has_fine_ordering)
    emit_.require(emit_.getFalse(), slow_);
  if (emit_.variant().observed && target_.space != Space::thread) emit_.require(emit_.getFalse(), slow_);

  llvm::Value* size = emit_.getInt64(target_.fixed_size);
  if (target_.space == Space::global && emit_.info().frees_memory)
    size = emit_.CreateLoad(emit_.getInt64Ty(), emit_.at(target_.view, limit));
  else if (target_.fixed_size == 0)
    size = emit_.fixed(emit_.getInt64Ty(), target_.view, limit);
  llvm::Value* const starts = emit_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, size,
                                                          emit_.getInt64(access_.bytes * threads_.count - 1));
  emit_.require(emit_.CreateICmpULT(target_.offset, starts), slow_);

  if (access_.alignment > 1 && (emit_.variant().alignment || target_.is_stamped))
    emit_.require(emit_.CreateIsNull(emit_.CreateAnd(target_.offset, access_.alignment - 1)), slow_);
}

void QuickPath::require_defined() {
  if (target_.is_defined) return;
  llvm::Value* const wanted = defined_marks();
  llvm::Value* const marks =
      emit_.CreateAlignedLoad(wanted->getType(), address(offsetof(ObjectView, undefined)), unaligned);
  emit_.require(emit_.all(emit_.CreateICmpEQ(marks, wanted)), slow_);
}

void QuickPath::mark_defined() {
  llvm::Value* const wanted = defined_marks();
  llvm::Value* const marks = address(offsetof(ObjectView, undefined));
  const auto mark = [&] { emit_.store_where(threads_.active, wanted, marks, unaligned); };
  // The marks of a buffer that is wholly defined stay on untouched pages.
  if (target_.space != Space::global) return mark();
  llvm::Value* const found = emit_.CreateAlignedLoad(wanted->getType(), marks, unaligned);
  emit_.only_if(emit_.any(emit_.CreateICmpNE(found, wanted)), mark);
}

llvm::Value* QuickPath::defined_marks() {
  const std::uint32_t lane_bytes = llvm::MinAlign(access_.bytes, 8);
  const std::uint32_t lanes = access_.bytes / lane_bytes * threads_.count;
  llvm::Type* type = emit_.getIntNTy(8 * lane_bytes);
  if (lanes > 1) type = llvm::FixedVectorType::get(type, lanes);
  if (target_.space != Space::global) return llvm::Constant::getNullValue(type);
  llvm::Value* const mark = emit_.fixed(emit_.getInt8Ty(), target_.view, offsetof(ObjectView, defined_mark));
  return emit_.spread(emit_.CreateSExt(mark, type->getScalarType()), type);
}

}  // namespace gridsan
