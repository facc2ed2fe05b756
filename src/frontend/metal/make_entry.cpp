#include "frontend/metal/make_entry.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "abi/parameters.hpp"
#include "frontend/metal/constants.hpp"
#include "frontend/metal/name_local.hpp"
#include "ir/address_spaces.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::metal {
namespace {

/// That of the widest vector, `long4`.
constexpr std::uint64_t most_alignment = 32;

llvm::Align alignment_for(std::uint32_t size) {
  return llvm::commonAlignment(llvm::Align(most_alignment), size);
}

llvm::Type* type_of(const Parameter& parameter, llvm::IRBuilder<>& builder) {
  if (parameter.kind == ParameterKind::sampler) return builder.getInt64Ty();
  switch (parameter.space) {
    case Space::global: return builder.getPtrTy(address_space::global);
    case Space::shared: return builder.getPtrTy(address_space::shared);
    case Space::constant: return builder.getPtrTy(address_space::constant);
    case Space::thread: break;
  }
  return builder.getPtrTy();
}

bool grows_with_grid(GridsanQuery query) {
  return llvm::is_contained(
      {gridsan_query_global_id, gridsan_query_group_id, gridsan_query_global_size, gridsan_query_group_count},
      query);
}

class EntryMaker {
 public:
  EntryMaker(llvm::Module& module, const KernelPlan& plan, const Constants& constants)
      : plan_(plan),
        constants_(constants),
        body_(*module.getFunction(plan.signature.symbol)),
        builder_(module.getContext()),
        signature_(plan.signature) {}

  KernelSignature make() && {
    llvm::Function& entry = declare();
    builder_.SetInsertPoint(llvm::BasicBlock::Create(entry.getContext(), "", &entry));

    llvm::Argument* given = entry.arg_begin();
    std::vector<llvm::Value*> operands;
    for (const auto [argument, formal] : llvm::zip_equal(plan_.arguments, body_.args())) {
      llvm::AllocaInst* const place = add_local(llvm::ArrayType::get(builder_.getInt8Ty(), argument.size));
      fill(argument, *place, given);
      operands.push_back(argument.is_passed_by_address ? builder_.CreateAddrSpaceCast(place, formal.getType())
                                                       : builder_.CreateLoad(formal.getType(), place));
    }
    builder_.CreateCall(&body_, operands);
    builder_.CreateRetVoid();
    return std::move(signature_);
  }

 private:
  [[nodiscard]] bool is_there(const Piece& piece) const {
    return llvm::all_of(piece.conditions,
                        [&](const std::string& symbol) { return constants_.is_true(symbol); });
  }

  void add_to_signature(const Piece& piece) {
    if (const auto* const id = std::get_if<Id>(&piece.what)) return signature_.ids.push_back(id->parameter);
    const auto& parameter = std::get<Parameter>(piece.what);
    append_parameter(signature_, parameter, alignment_for(parameter.size).value());
  }

  llvm::Function& declare() {
    for (const Argument& argument : plan_.arguments)
      for (const Piece& piece : argument.pieces)
        if (is_there(piece)) add_to_signature(piece);
    std::vector<llvm::Type*> types;
    types.reserve(signature_.parameters.size());
    for (const Parameter& parameter : signature_.parameters) types.push_back(type_of(parameter, builder_));
    llvm::Function& entry = *llvm::Function::Create(
        llvm::FunctionType::get(builder_.getVoidTy(), types, false), llvm::GlobalValue::ExternalLinkage,
        body_.getName() + ".entry", body_.getParent());
    entry.addFnAttr(llvm::Attribute::NullPointerIsValid);
    for (const auto [parameter, formal] : llvm::zip_equal(signature_.parameters, entry.args()))
      if (parameter.kind == ParameterKind::value)
        formal.addAttr(llvm::Attribute::getWithByValType(
            entry.getContext(), llvm::ArrayType::get(builder_.getInt8Ty(), parameter.size)));
    signature_.symbol = entry.getName();
    return entry;
  }

  /// Moves `given` past the entry's arguments that it takes.
  void fill(const Argument& argument, llvm::AllocaInst& place, llvm::Argument*& given) {
    if (!llvm::all_of(argument.pieces, [&](const Piece& piece) { return is_there(piece); }))
      builder_.CreateMemSet(&place, builder_.getInt8(0), argument.size, place.getAlign());
    for (const Piece& piece : argument.pieces) {
      llvm::Value* const address = builder_.CreateConstGEP1_32(builder_.getInt8Ty(), &place, piece.offset);
      if (!is_there(piece))
        store_absent(piece, address);
      else if (const auto* const id = std::get_if<Id>(&piece.what))
        store_id(*id, address);
      else if (given->hasByValAttr())
        builder_.CreateMemCpy(address, {}, given++, {}, std::get<Parameter>(piece.what).size);
      else
        builder_.CreateStore(given++, address);
    }
  }

  /// Programs read a buffer that their constants leave out, and rely on the compiler to drop the read with
  /// the code that would use it. So an input leads to one unwritten element. Anything else stays null.
  void store_absent(const Piece& piece, llvm::Value* address) {
    constexpr std::uint32_t most_bytes = 1024;
    const auto* const parameter = std::get_if<Parameter>(&piece.what);
    if (parameter == nullptr || parameter->kind != ParameterKind::buffer || !parameter->is_const ||
        parameter->element.size > most_bytes)
      return;
    llvm::AllocaInst* const element =
        add_local(llvm::ArrayType::get(builder_.getInt8Ty(), parameter->element.size));
    if (body_.getSubprogram() != nullptr)
      name_local(*element, parameter->name, parameter->position, *body_.getSubprogram());
    builder_.CreateStore(builder_.CreateAddrSpaceCast(element, type_of(*parameter, builder_)), address);
  }

  llvm::AllocaInst* add_local(llvm::Type* type) {
    llvm::BasicBlock* const block = builder_.GetInsertBlock();
    llvm::AllocaInst* const local = llvm::IRBuilder<>(block, block->begin()).CreateAlloca(type);
    local->setAlignment(llvm::Align(most_alignment));
    return local;
  }

  void store_id(const Id& id, llvm::Value* address) {
    for (const auto [axis, scalar] : llvm::enumerate(id.layout.scalars)) {
      llvm::Value* const value =
          builder_.CreateTrunc(value_of(*id.attribute, axis), builder_.getIntNTy(8 * size_of(scalar.type)));
      if (scalar.type == ScalarType::u16 && grows_with_grid(id.attribute->query))
        check_fit(*llvm::cast<llvm::TruncInst>(value), id.parameter, axis);
      builder_.CreateStore(value, builder_.CreateConstGEP1_32(builder_.getInt8Ty(), address, scalar.offset));
    }
  }

  /// What is cut down on its way into a named local is checked, and reported where that is declared.
  void check_fit(llvm::TruncInst& value, const IdParameter& id, std::size_t axis) {
    if (body_.getSubprogram() == nullptr) return;
    llvm::AllocaInst* const local = add_local(value.getType());
    const std::string name = id.components == 1 ? id.name : id.name + '.' + "xyz"[axis];
    value.setDebugLoc(name_local(*local, name, id.position, *body_.getSubprogram()));
    llvm::cast<llvm::Instruction>(value.getOperand(0))->setDebugLoc(value.getDebugLoc());
    builder_.CreateStore(&value, local);
  }

  llvm::Value* query(GridsanQuery what, std::size_t axis = 0) {
    return call_intrinsic(builder_, Intrinsic::query, builder_.getInt64Ty(),
                          {builder_.getInt32(what), builder_.getInt32(axis)});
  }

  llvm::Value* value_of(const IdAttribute& attribute, std::size_t axis) {
    using enum IdAttribute::Form;
    llvm::Value* value = query(attribute.query, axis);
    if (attribute.form == per_dimension || attribute.form == linear) return value;
    const auto word = [&](llvm::Value* wide) { return builder_.CreateTrunc(wide, builder_.getInt32Ty()); };
    llvm::Value* const width = attribute.team == IdAttribute::Team::quadgroup
                                   ? builder_.getInt32(4)
                                   : word(query(gridsan_query_subgroup_size));
    if (attribute.form == lane) return builder_.CreateURem(word(value), width);
    if (attribute.form == team) return builder_.CreateUDiv(word(value), width);
    for (const std::size_t other : {1, 2}) value = builder_.CreateMul(value, query(attribute.query, other));
    return builder_.CreateUDiv(
        builder_.CreateAdd(word(value), builder_.CreateSub(width, builder_.getInt32(1))), width);
  }

  const KernelPlan& plan_;
  const Constants& constants_;
  llvm::Function& body_;
  llvm::IRBuilder<> builder_;
  KernelSignature signature_;
};

}  // namespace

KernelSignature make_entry(llvm::Module& module, const KernelPlan& plan, const Constants& constants) {
  return EntryMaker(module, plan, constants).make();
}

}  // namespace gridsan::metal
