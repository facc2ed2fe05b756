// Facts that one pass attaches to instructions for a later one.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include <cstdint>
#include <optional>

#include "abi/site.hpp"

namespace gridsan {

enum class Tag : std::uint8_t {
  /// The program asks for this. An instruction without the tag only moves part of an aggregate.
  source,
  /// A local that may be read before all of it is written.
  may_be_unwritten,
  /// A store inside a loop that waits.
  watched,
  /// A read of shared memory that no write can race with.
  race_free,
};

void set_tag(llvm::Instruction& instruction, Tag tag, bool on = true);
bool has_tag(const llvm::Instruction& instruction, Tag tag);

enum class Note : std::uint8_t {
  /// On a load or a store of a value that lives across a cut: which value it is.
  slot,
  /// On a load of a local id: by how much it grows from one thread of a row to the next.
  row_stride,
};

void set_note(llvm::Instruction& instruction, Note note, std::uint64_t number);
std::optional<std::uint64_t> note_on(const llvm::Instruction& instruction, Note note);

/// The variable that a local holds, or that a marker is about, if it has a name.
void set_variable(llvm::Instruction& local, const llvm::DILocalVariable* variable);
const llvm::DILocalVariable* variable_of(const llvm::Instruction& local);

/// What a call that ends a region knows of its place.
struct Cut {
  SiteId site;
  llvm::Value* laps;  ///< An i32 digest of the counts of the enclosing loops.
};

/// Replaces `call` by one that carries `cut`.
void attach_cut(llvm::CallInst& call, const Cut& cut);
Cut cut_of(const llvm::CallInst& call);

}  // namespace gridsan
