// The function that one inline PTX statement becomes, and the names in it.
//
// Each register is a local, so that one which is read before it is written is undefined like any other.
// Between instructions and registers, values travel as integers of their width, floats too.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <map>
#include <string>
#include <vector>

#include "frontend/ptx/parser.hpp"

namespace gridsan::ptx {

using Builder = llvm::IRBuilder<>;

/// The bits of `value` as a `type`: cut down, or extended.
llvm::Value* reinterpret(Builder& builder, llvm::Value* value, llvm::Type* type, bool is_signed = false);

class Frame {
 public:
  explicit Frame(llvm::Function& function);

  Builder& builder() { return builder_; }
  llvm::BasicBlock* new_block();

  void open_scope() { scopes_.emplace_back(); }
  void close_scope() { scopes_.pop_back(); }
  llvm::AllocaInst* new_local(llvm::Type* type);
  void declare_register(const std::string& name, llvm::AllocaInst* storage) { declare(name, storage); }
  void declare_label(const std::string& name) { declare(name, new_block()); }
  llvm::BasicBlock* label(const std::string& name) const;

  /// A register, a special register or a constant.
  llvm::Value* read(const Operand& operand, Type type);
  /// A register's value in the type that it is kept in, so that a pointer stays one.
  llvm::Value* read_as_kept(const std::string& name);
  /// Where there is a `guard` and it is false, the register keeps its value.
  void write(const Operand& operand, llvm::Value* value, bool is_signed, llvm::Value* guard);

  llvm::Value* read_carry();
  void write_carry(llvm::Value* carry, llvm::Value* guard);

 private:
  void declare(const std::string& name, llvm::Value* meaning);
  llvm::Value* find(const std::string& name) const;
  void store(llvm::AllocaInst& storage, llvm::Value* value, llvm::Value* guard);

  llvm::Function& function_;
  Builder builder_;
  std::vector<std::map<std::string, llvm::Value*>> scopes_;
  llvm::AllocaInst* carry_ = nullptr;
};

}  // namespace gridsan::ptx
