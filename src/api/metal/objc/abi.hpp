// What Clang emits for Objective-C under -fobjc-runtime=gnustep-2.0.
//
// Programs need ARC, instance variables in an @implementation, and synthesised properties. Clang offers those
// only for runtimes that Debian does not carry, so this folder is a small runtime of that kind. It has what
// the compiler and metal-cpp call, and no reflection.
#pragma once

#include <objc/runtime.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace gridsan::objc {

/// A list whose entries follow its header.
template <class Entry, class Header>
std::span<Entry> entries_after(Header* header) {
  if (header == nullptr) return {};
  return {reinterpret_cast<Entry*>(header + 1), static_cast<std::size_t>(header->count)};
}

struct Method {
  IMP code;
  SEL selector;
  const char* types;
};

struct MethodList {
  MethodList* next;
  int count;
  std::size_t entry_size;
};

struct Variable {
  const char* name;
  const char* type;
  int* offset;  ///< From the end of the superclass, until the class is loaded.
  std::uint32_t size;
  std::uint32_t flags;

  [[nodiscard]] long alignment() const { return 1L << (flags >> 3U & 63U); }
};

struct VariableList {
  int count;
  std::size_t entry_size;
};

struct ProtocolList {
  ProtocolList* next;
  std::size_t count;
};

struct ProtocolData {
  Class isa;
  const char* name;
  ProtocolList* protocols;
  void* members[8];
};

struct Category {
  const char* name;
  const char* class_name;
  MethodList* instance_methods;
  MethodList* class_methods;
  ProtocolList* protocols;
  void* properties[2];
};

template <class Entry>
struct Section {
  Entry* first;
  Entry* last;

  [[nodiscard]] Entry* begin() const { return first; }
  [[nodiscard]] Entry* end() const { return last; }
};

/// One executable or library. A section that would be empty has one entry of zeros.
struct Image {
  std::uint64_t version;
  Section<objc_selector> selectors;
  Section<Class> classes;
  Section<Class> class_references;
  Section<Category> categories;
  Section<ProtocolData> protocols;
};

/// The receiver of a message to `super`, and where the search for its method starts.
struct Super {
  id receiver;
  Class type;
};

struct ClassState;

/// A string literal of up to eight ASCII characters is not a pointer: it has these low bits.
inline constexpr std::uintptr_t tag_mask = 7;

}  // namespace gridsan::objc

struct objc_selector {
  const char* name;  ///< Once loaded, equal names are one pointer.
  const char* types;
};

struct objc_class {
  Class isa;
  Class superclass;
  const char* name;
  long version;
  unsigned long flags;
  long instance_size;  ///< Until it is loaded, minus what it adds to its superclass.
  gridsan::objc::VariableList* variables;
  gridsan::objc::MethodList* methods;
  gridsan::objc::ClassState* state;  ///< Null until it is loaded.
  void* unused[4];
  gridsan::objc::ProtocolList* protocols;

  [[nodiscard]] bool is_metaclass() const { return (flags & 1U) != 0; }
};
