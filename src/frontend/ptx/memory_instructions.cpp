// Loads, stores, atomics, fences and addresses. Only shared memory has addresses of its own: in every other
// state space, an address is the generic one.
#include "frontend/ptx/atomics.hpp"
#include "frontend/ptx/environment.hpp"
#include "frontend/ptx/numbers.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::ptx {
namespace {

/// Empty for a generic address.
std::string take_space(Operation& op) {
  const std::string space = op.take_any({"global", "shared", "shared::cta", "local", "const"});
  return space == "shared::cta" ? "shared" : space;
}

std::optional<GridsanOrder> take_order(Operation& op) {
  if (op.take("relaxed")) return gridsan_order_relaxed;
  if (op.take("acquire")) return gridsan_order_acquire;
  if (op.take("release")) return gridsan_order_release;
  if (op.take("acq_rel") || op.take("sc")) return gridsan_order_acq_rel;
  return std::nullopt;
}

/// No launch has clusters of more than one block.
GridsanScope take_scope(Operation& op) {
  const std::string scope = op.take_any({"cta", "cluster", "gpu", "gl", "sys"});
  return scope == "cta" || scope == "cluster" ? gridsan_scope_group : gridsan_scope_device;
}

unsigned take_vector_length(Operation& op) {
  const std::string vector = op.take_any({"v2", "v4", "v8"});
  return vector.empty() ? 1 : vector[1] - '0';
}

void drop_cache_hints(Operation& op) {
  op.take_any({"ca", "cg", "cs", "lu", "wb", "wt"});
  op.take("nc");
  if (op.take("L2::cache_hint")) op.operand(op.operand_count() - 1);
  op.take_prefixed("L1::");
  op.take_prefixed("L2::");
}

llvm::Value* pointer_at(Operation& op, std::size_t index, const std::string& space) {
  Builder& builder = op.builder();
  const Operand& address = op.operand(index);
  require(address.kind == Operand::Kind::address, "an address is expected");
  llvm::Value* const base =
      address.name.empty() ? builder.getInt64(0) : op.frame().read_as_kept(address.name);
  if (space == "shared")
    return shared_pointer(builder,
                          builder.CreateAdd(reinterpret(builder, base, builder.getInt32Ty()),
                                            builder.getInt32(static_cast<std::uint32_t>(address.value))));
  llvm::Value* const pointer = reinterpret(builder, base, builder.getPtrTy());
  return address.value == 0 ? pointer : builder.CreatePtrAdd(pointer, builder.getInt64(address.value));
}

/// What a load and a store have in common. A vector is one access, aligned to its whole size.
class Transfer {
 public:
  Transfer(Operation& op, std::size_t address_index)
      : op_(op),
        element_(op.take_type()),
        count_(take_vector_length(op)),
        is_volatile_(!op.take_any({"volatile", "cv"}).empty()),
        pointer_(pointer_at(op, address_index, take_space(op))) {
    require(element_ != pred, "a predicate has no place in memory");
    op.take_any({"weak", "mmio"});
    drop_cache_hints(op);
    if (const std::optional<GridsanOrder> order = take_order(op))
      atomic_.emplace(op.frame(), pointer_, Type{Type::Kind::bits, bits()}, *order, take_scope(op));
  }

  void load() const {
    Builder& builder = op_.builder();
    llvm::Value* const value =
        atomic_ ? atomic_->apply(gridsan_op_load)
                : builder.CreateAlignedLoad(memory_type(), pointer_, alignment(), is_volatile_);
    op_.write_vector(builder.CreateBitCast(value, builder.getIntNTy(bits())), element_, count_);
  }

  void store() const {
    Builder& builder = op_.builder();
    llvm::Value* const value = op_.read_vector(1, element_, count_);
    if (atomic_)
      atomic_->apply(gridsan_op_store, value);
    else
      builder.CreateAlignedStore(builder.CreateBitCast(value, memory_type()), pointer_, alignment(),
                                 is_volatile_);
  }

 private:
  unsigned bits() const { return element_.bits() * count_; }
  llvm::Align alignment() const { return llvm::Align(bits() / 8); }

  llvm::Type* memory_type() const {
    const unsigned lane_bits = std::min(element_.bits(), 64U);
    llvm::Type* const lane = op_.builder().getIntNTy(lane_bits);
    return bits() == lane_bits ? lane : llvm::FixedVectorType::get(lane, bits() / lane_bits);
  }

  Operation& op_;
  Type element_;
  unsigned count_;
  bool is_volatile_;
  llvm::Value* pointer_;
  std::optional<AtomicAccess> atomic_;
};

void load(Operation& op) { Transfer(op, 1).load(); }
void store(Operation& op) { Transfer(op, 0).store(); }

/// What `inc` and `dec` make of `old`: both wrap within 0 to `limit`.
llvm::Value* step_within(Builder& builder, bool increments, llvm::Value* old, llvm::Value* limit) {
  llvm::Value* const next = builder.CreateAdd(old, constant_like(old, increments ? 1 : -1));
  if (!increments) return builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, next, limit);
  return pick(builder, builder.CreateICmpULT(old, limit), next, constant_like(old, 0));
}

llvm::Value* add_float_lanes(Builder& builder, Type type, llvm::Value* a, llvm::Value* b) {
  Values lanes = split(builder, a, type.lanes);
  const Values others = split(builder, b, type.lanes);
  for (auto [lane, other] : llvm::zip(lanes, others)) {
    llvm::Value* const number = decode(builder, lane, type.lane());
    lane = encode(builder, builder.CreateFAdd(number, decode(builder, other, type.lane())), type.lane());
  }
  return join(builder, lanes);
}

llvm::Value* modify(Builder& builder, const AtomicAccess& access, const std::string& name, Type type,
                    llvm::Value* value) {
  static const std::map<std::string, GridsanOperator> operators{
      {"add", gridsan_op_add}, {"min", gridsan_op_min}, {"max", gridsan_op_max},      {"and", gridsan_op_and},
      {"or", gridsan_op_or},   {"xor", gridsan_op_xor}, {"exch", gridsan_op_exchange}};
  if (name == "inc" || name == "dec")
    return access.update([&](llvm::Value* old) { return step_within(builder, name == "inc", old, value); });
  if (name == "add" && type.is_float() && type.lane_bits == 16 && type != f16)
    return access.update([&](llvm::Value* old) { return add_float_lanes(builder, type, old, value); });
  return access.apply(operators.at(name), value);
}

/// Each element of a vector is atomic by itself.
void read_modify_write(Operation& op) {
  Builder& builder = op.builder();
  const std::size_t address_index = op.opcode() == "atom" ? 1 : 0;
  const Type type = op.take_type();
  require(type != pred, "a predicate has no place in memory");
  const unsigned count = take_vector_length(op);
  const std::string name =
      op.take_one_of({"add", "min", "max", "and", "or", "xor", "exch", "cas", "inc", "dec"});
  const GridsanOrder order = take_order(op).value_or(gridsan_order_relaxed);
  const GridsanScope scope = take_scope(op);
  op.take("noftz");
  drop_cache_hints(op);
  llvm::Value* const pointer = pointer_at(op, address_index, take_space(op));
  Values results;
  for (const Operand& part : op.parts(address_index + 1, count)) {
    llvm::Value* const place =
        builder.CreatePtrAdd(pointer, builder.getInt64(results.size() * type.bits() / 8));
    const AtomicAccess access(op.frame(), place, type, order, scope);
    llvm::Value* const value = op.frame().read(part, type);
    results.push_back(name == "cas"
                          ? access.apply(gridsan_op_compare_exchange, op.read(address_index + 2, type), value)
                          : modify(builder, access, name, type, value));
  }
  if (address_index == 1) op.write_vector(join(builder, results), type, count);
}

void fence(Operation& op) {
  Builder& builder = op.builder();
  call_intrinsic(
      builder, Intrinsic::fence, builder.getVoidTy(),
      {builder.getInt32(gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image),
       builder.getInt32(take_order(op).value_or(gridsan_order_acq_rel)), builder.getInt32(take_scope(op))});
}

llvm::Value* read_pointer(Operation& op, std::size_t index) {
  const Operand& operand = op.operand(index);
  llvm::Value* const value =
      operand.kind == Operand::Kind::name ? op.frame().read_as_kept(operand.name) : op.read(index, b64);
  return reinterpret(op.builder(), value, op.builder().getPtrTy());
}

void convert_address(Operation& op) {
  op.take_one_of({"u32", "u64"});
  const bool is_to_space = op.take("to");
  if (take_space(op) != "shared")
    op.write(read_pointer(op, 1));
  else
    op.write(is_to_space ? shared_address(op.builder(), read_pointer(op, 1))
                         : shared_pointer(op.builder(), op.read(1, b32)));
}

void test_space(Operation& op) {
  op.write(call_nvvm(op.builder(), "isspacep." + take_space(op), read_pointer(op, 1)));
}

/// It makes no access, so any address will do.
void prefetch(Operation& op) {
  op.take_any({"L1", "L2"});
  drop_cache_hints(op);
  pointer_at(op, 0, take_space(op));
}

}  // namespace

const Handlers& memory_instructions() {
  static const Handlers handlers{
      {"ld", load},
      {"ldu", load},
      {"st", store},
      {"atom", read_modify_write},
      {"red", read_modify_write},
      {"fence", fence},
      {"membar", fence},
      {"cvta", convert_address},
      {"isspacep", test_space},
      {"prefetch", prefetch},
      {"prefetchu", prefetch},
  };
  return handlers;
}

}  // namespace gridsan::ptx
