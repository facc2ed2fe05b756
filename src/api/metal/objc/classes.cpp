// Loads classes, and finds the method for a message.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "api/metal/call.hpp"
#include "api/metal/objc/abi.hpp"
#include "api/metal/objc/runtime.hpp"

namespace gridsan::objc {

struct ClassState {
  std::unordered_map<const char*, IMP> methods;
  std::vector<ProtocolList*> protocols;
  bool is_initializing = false;
  std::atomic<bool> is_initialized = false;
};

namespace {

struct Tables {
  std::shared_mutex mutex;  ///< Also guards each class's methods and protocols.
  std::unordered_set<std::string> selector_names;
  std::unordered_map<const char*, objc_selector> selectors;
  std::unordered_map<std::string_view, Class> classes;
  std::unordered_map<std::string_view, ProtocolData*> protocols;
  std::recursive_mutex initializing;
};

Tables& tables() { return global<Tables>(); }

const char* intern(const char* name) { return tables().selector_names.emplace(name).first->c_str(); }

void add_members(Class type, MethodList* methods, ProtocolList* protocols) {
  for (const Method& method : entries_after<Method>(methods))
    type->state->methods[method.selector->name] = method.code;
  type->state->protocols.push_back(protocols);
}

/// The compiler may have seen only a part of the superclass. The variables move together, to the first place
/// after all of it that keeps them aligned.
void place_variables(Class type) {
  const std::span variables = entries_after<Variable>(type->variables);
  long start = type->superclass != nullptr ? type->superclass->instance_size : 0;
  if (!variables.empty()) {
    start -= std::min(*variables.front().offset, 0);
    const Variable& strictest = *std::ranges::max_element(variables, {}, &Variable::alignment);
    while ((start + *strictest.offset) % strictest.alignment() != 0) ++start;
  }
  for (const Variable& variable : variables) *variable.offset += static_cast<int>(start);
  type->instance_size = start - type->instance_size;
}

void load_class(Class type) {
  if (type == nullptr || type->state != nullptr) return;
  Class parent = type->superclass;
  load_class(parent);
  place_variables(type);
  type->isa->superclass = parent != nullptr ? parent->isa : type;
  type->isa->isa = parent != nullptr ? parent->isa->isa : type->isa;
  for (Class part : {type, type->isa}) {
    part->state = new ClassState;
    add_members(part, part->methods, part->protocols);
  }
  tables().classes.emplace(type->name, type);
}

void load(const Image& image) {
  Tables& known = tables();
  const std::scoped_lock lock(known.mutex);
  for (objc_selector& selector : image.selectors)
    if (selector.name != nullptr) selector.name = intern(selector.name);
  std::ranges::for_each(image.classes, load_class);
  for (const Category& category : image.categories) {
    if (category.class_name == nullptr || !known.classes.contains(category.class_name)) continue;
    Class type = known.classes[category.class_name];
    add_members(type, category.instance_methods, category.protocols);
    add_members(type->isa, category.class_methods, nullptr);
  }
  for (ProtocolData& protocol : image.protocols) {
    if (protocol.name == nullptr) continue;
    protocol.isa = known.classes["Protocol"];
    known.protocols.emplace(protocol.name, &protocol);
  }
}

void call_class_method(IMP method, Class type, SEL selector) {
  if (method != nullptr) reinterpret_cast<void (*)(Class, SEL)>(method)(type, selector);
}

void initialize(Class type) {
  if (type == nullptr || type->state->is_initialized) return;
  initialize(type->superclass);
  const std::scoped_lock lock(tables().initializing);
  if (std::exchange(type->state->is_initializing, true)) return;
  static SEL selector = sel_registerName("initialize");
  call_class_method(find_method(type->isa, selector), type, selector);
  type->state->is_initialized = true;
}

bool includes(ProtocolList* protocols, std::string_view name) {
  return std::ranges::any_of(entries_after<ProtocolData*>(protocols), [&](const ProtocolData* protocol) {
    return protocol->name == name || includes(protocol->protocols, name);
  });
}

bool is_tagged(const void* object) { return (reinterpret_cast<std::uintptr_t>(object) & tag_mask) != 0; }

IMP method_for(id receiver, Class type, SEL selector) {
  if (const IMP method = find_method(type, selector)) return method;
  metal::guarded_call(selector->name, [&] {
    Class own = object_getClass(receiver);
    metal::report_unsupported(
        fmt::format("`{}[{} {}]`", own->is_metaclass() ? '+' : '-', own->name, selector->name),
        "the call does nothing, and gives nil or 0");
  });
  return nullptr;
}

}  // namespace

IMP find_own_method(Class type, SEL selector) {
  const std::shared_lock lock(tables().mutex);
  const auto found = type->state->methods.find(selector->name);
  return found == type->state->methods.end() ? nullptr : found->second;
}

IMP find_method(Class type, SEL selector) {
  for (; type != nullptr; type = type->superclass)
    if (const IMP method = find_own_method(type, selector)) return method;
  return nullptr;
}

bool conforms(Class type, const void* protocol) {
  if (protocol == nullptr) return false;
  const std::shared_lock lock(tables().mutex);
  for (; type != nullptr; type = type->superclass)
    for (ProtocolList* protocols : type->state->protocols)
      if (includes(protocols, static_cast<const ProtocolData*>(protocol)->name)) return true;
  return false;
}

std::size_t instance_size(Class type) { return type->instance_size; }

bool is_counted(const void* object) {
  static const std::array lasting{objc_lookUpClass("NSConstantString"), objc_lookUpClass("GridsanTinyString"),
                                  objc_lookUpClass("GridsanCFString"),  objc_lookUpClass("Protocol"),
                                  objc_lookUpClass("NSBlock"),          objc_lookUpClass("MTLDevice")};
  Class type = object_getClass(static_cast<id>(const_cast<void*>(object)));
  return !type->is_metaclass() && std::ranges::count(lasting, type) == 0;
}

extern "C" {

void* __CFConstantStringClassReference[1];

/// Gives zero in every register that can hold a result.
void gridsan_ignore_message();

IMP gridsan_route_message(id receiver, SEL selector) {
  forget_returned_object();
  if (receiver == nullptr) return gridsan_ignore_message;
  Class type = object_getClass(receiver);
  if (type == released_marker()) {
    report_released(receiver, selector);
    return gridsan_ignore_message;
  }
  if (type->is_metaclass()) initialize(reinterpret_cast<Class>(receiver));
  const IMP method = method_for(receiver, type, selector);
  return method != nullptr ? method : gridsan_ignore_message;
}

IMP objc_msg_lookup_super(const Super* super, SEL selector) {
  const IMP method =
      super->receiver != nullptr ? method_for(super->receiver, super->type, selector) : nullptr;
  return method != nullptr ? method : gridsan_ignore_message;
}

void __objc_load(const Image* image) {
  load(*image);
  SEL selector = sel_registerName("load");
  for (Class type : image->classes)
    if (type != nullptr) call_class_method(find_own_method(type->isa, selector), type, selector);
}

Class object_getClass(id object) {
  static Class tiny_string = objc_lookUpClass("GridsanTinyString");
  static Class cf_string = objc_lookUpClass("GridsanCFString");
  static Class block = objc_lookUpClass("NSBlock");
  if (object == nullptr) return nullptr;
  if (is_tagged(object)) return tiny_string;
  const void* const isa = object->isa;
  if (isa == _NSConcreteStackBlock || isa == _NSConcreteGlobalBlock) return block;
  return isa == __CFConstantStringClassReference ? cf_string : object->isa;
}

Class objc_lookUpClass(const char* name) {
  const std::shared_lock lock(tables().mutex);
  const auto found = tables().classes.find(name);
  return found == tables().classes.end() ? nullptr : found->second;
}

Class objc_getClass(const char* name) { return objc_lookUpClass(name); }

Protocol* objc_getProtocol(const char* name) {
  const std::shared_lock lock(tables().mutex);
  const auto found = tables().protocols.find(name);
  return found == tables().protocols.end() ? nullptr : reinterpret_cast<Protocol*>(found->second);
}

const char* class_getName(Class type) { return type != nullptr ? type->name : "nil"; }

Class class_getSuperclass(Class type) { return type != nullptr ? type->superclass : nullptr; }

BOOL class_addMethod(Class type, SEL selector, IMP method, const char*) {
  const std::scoped_lock lock(tables().mutex);
  return type != nullptr && type->state->methods.try_emplace(selector->name, method).second;
}

SEL sel_registerName(const char* name) {
  const std::scoped_lock lock(tables().mutex);
  const char* const interned = intern(name);
  return &tables().selectors.try_emplace(interned, interned, nullptr).first->second;
}

SEL sel_getUid(const char* name) { return sel_registerName(name); }

const char* sel_getName(SEL selector) { return selector->name; }

BOOL sel_isEqual(SEL one, SEL other) { return one->name == other->name; }

}  // extern "C"

}  // namespace gridsan::objc
