#include "api/metal/bindings.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/device.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::metal {
namespace {

constexpr NSUInteger most_inline_bytes = 4096;
constexpr NSUInteger threadgroup_granule = 16;

struct Table {
  ParameterKind kind;
  std::string_view attribute;
  NSUInteger size;
  std::string_view setter;
};

constexpr Table tables[] = {
    {ParameterKind::buffer, "buffer", 31, "`setBuffer:offset:atIndex:` or `setBytes:length:atIndex:`"},
    {ParameterKind::image, "texture", 128, "`setTexture:atIndex:`"},
    {ParameterKind::sampler, "sampler", 16, "`setSamplerState:atIndex:`"},
    {ParameterKind::shared, "threadgroup", 31, "`setThreadgroupMemoryLength:atIndex:`"},
};

const Table& table_of(ParameterKind kind) { return *std::ranges::find(tables, kind, &Table::kind); }

}  // namespace

/// Checks what is bound for one parameter that the kernel uses.
class Bindings::Argument {
 public:
  Argument(const Program& program, const Parameter& parameter, const Slot* slot)
      : program_(program), parameter_(parameter), slot_(slot) {}

  void check() const {
    if (slot_ == nullptr) {
      const Table& table = table_of(parameter_.kind);
      refuse_nil(misuse(
          "has nothing bound to it",
          fmt::format("call {} with the index {} before the dispatch; each encoder starts with nothing bound",
                      table.setter, *parameter_.binding)));
    }
    if (parameter_.kind == ParameterKind::buffer) check_buffer();
    if (parameter_.kind == ParameterKind::image) check_texture();
  }

 private:
  [[nodiscard]] Misuse misuse(std::string_view fault, std::string help) const {
    Misuse misuse{.message = fmt::format("`{}` [[{}({})]] {}", parameter_.name,
                                         table_of(parameter_.kind).attribute, *parameter_.binding, fault),
                  .mentions = {{[place = program_.locate(parameter_.position)] { return place; },
                                "the parameter is declared here"}},
                  .help = std::move(help),
                  .kernel = program_.module().kernels.front().name};
    if (slot_ != nullptr) misuse.mentions.push_back({slot_->bound, "bound here"});
    return misuse;
  }

  void check_buffer() const {
    const std::uint64_t offset = slot_->number;
    const std::uint64_t room = slot_->memory->size - offset;
    if (room < parameter_.element.size) {
      refuse(refused, misuse(fmt::format("needs at least {}, but what is bound has {}{}",
                                         counted(parameter_.element.size, "byte"), room,
                                         offset != 0 ? " after its offset" : ""),
                             "lengths count bytes; and check that the host's type has the kernel's layout: "
                             "in Metal a float3 takes 16 bytes, and a struct is padded to its alignment"));
    }
    const DeviceProfile& device = simulator().profile();
    if (const unsigned alignment = device.metal->constant_offset_alignment;
        parameter_.space == Space::constant && offset % alignment != 0) {
      report(misuse(
          fmt::format(
              "is bound at offset {}, but on {} the offset of a `constant` buffer must be a multiple of {}",
              offset, device.name, alignment),
          "round each part of the buffer up to that multiple; 256 suits every device"));
    }
  }

  void check_texture() const {
    if (const ImageShape shape = slot_->memory->image->shape; shape != parameter_.image_shape) {
      refuse(refused, misuse(fmt::format("is a {}, but a {} is bound",
                                         texture_type_name(parameter_.image_shape), texture_type_name(shape)),
                             "give the descriptor the `textureType` that the kernel declares"));
    }
    const MTLTextureUsage usage = static_cast<MTLTexture*>(slot_->resource).usage;
    const auto expect = [&](bool is_needed, MTLTextureUsage flag, std::string_view verb,
                            std::string_view name) {
      if (is_needed && usage != MTLTextureUsageUnknown && (usage & flag) == 0)
        report(misuse(fmt::format("is {}, but the texture's `usage` lacks {}", verb, name),
                      fmt::format("add {} to the descriptor's `usage`", name)));
    };
    expect(parameter_.image_access != ImageAccess::write, MTLTextureUsageShaderRead, "read",
           "MTLTextureUsageShaderRead");
    expect(parameter_.image_access != ImageAccess::read, MTLTextureUsageShaderWrite, "written",
           "MTLTextureUsageShaderWrite");
  }

  const Program& program_;
  const Parameter& parameter_;
  const Slot* slot_;
};

void Bindings::set(ParameterKind kind, NSUInteger index, std::optional<Slot> slot) {
  const Table& table = table_of(kind);
  require(index < table.size, "the index is {}, but [[{}]] indices end at {}", index, table.attribute,
          table.size - 1);
  slots_.erase({kind, index});
  if (!slot) return;
  slot->bound = host_caller();
  slots_.emplace(std::pair(kind, index), std::move(*slot));
}

void Bindings::set_buffer(NSUInteger index, id<MTLBuffer> buffer, NSUInteger offset) {
  if (buffer == nil) return set(ParameterKind::buffer, index, std::nullopt);
  auto* const known = checked<MTLBuffer>(buffer, "the buffer");
  set(ParameterKind::buffer, index, Slot{.resource = known, .memory = known->memory_});
  if (offset != 0) set_offset(index, offset);
}

void Bindings::set_offset(NSUInteger index, NSUInteger offset) {
  const auto found = slots_.find({ParameterKind::buffer, index});
  if (found == slots_.end())
    refuse_nil({.message = fmt::format("no buffer is bound at index {}", index), .help = "bind one first"});
  Slot& slot = found->second;
  if (offset > slot.memory->size) {
    refuse(refused, {.message = fmt::format("the offset {} is past the end of a buffer of {}", offset,
                                            counted(slot.memory->size, "byte")),
                     .mentions = {{slot.memory->created, "allocated here"}},
                     .help = "an offset counts bytes from the start of the buffer"});
  }
  slot.number = offset;
  slot.bound = host_caller();
}

void Bindings::set_bytes(NSUInteger index, const void* bytes, NSUInteger length) {
  if (length == 0) return set(ParameterKind::buffer, index, std::nullopt);
  require(bytes != nullptr, "the pointer is null");
  if (length > most_inline_bytes) {
    report({.message = fmt::format("{} bytes are over this call's limit of {}", length, most_inline_bytes),
            .help = "put larger data in a buffer, and bind it with `setBuffer:offset:atIndex:`"});
  }
  const auto storage = std::make_shared<Storage>(length);
  std::memcpy(storage->data(), bytes, length);
  storage->mark_defined(0, length);
  set(ParameterKind::buffer, index,
      Slot{.memory = simulator().allocate(
               {.storage = storage, .size = length, .kernel_writes = false, .created = host_caller()})});
}

void Bindings::set_texture(NSUInteger index, id<MTLTexture> texture) {
  if (texture == nil) return set(ParameterKind::image, index, std::nullopt);
  auto* const known = checked<MTLTexture>(texture, "the texture");
  set(ParameterKind::image, index, Slot{.resource = known, .memory = known->memory_});
}

void Bindings::set_sampler(NSUInteger index, id<MTLSamplerState> sampler) {
  if (sampler == nil) return set(ParameterKind::sampler, index, std::nullopt);
  set(ParameterKind::sampler, index,
      Slot{.number = checked<MTLSamplerState>(sampler, "the sampler").gpuResourceID._impl});
}

void Bindings::set_threadgroup_length(NSUInteger index, NSUInteger length) {
  if (length % threadgroup_granule != 0) {
    report(
        {.message = fmt::format("the length is {}, which is no multiple of {}", length, threadgroup_granule),
         .help = fmt::format("round it up to {}; it counts bytes, not elements",
                             (length / threadgroup_granule + 1) * threadgroup_granule)});
  }
  set(ParameterKind::shared, index, length != 0 ? std::optional(Slot{.number = length}) : std::nullopt);
}

Bindings::Call Bindings::call_of(MTLComputePipelineState* pipeline) const {
  Program& program = *pipeline->program_;
  const KernelSignature& kernel = program.module().kernels.front();
  Call call;
  call.arguments.block.resize(kernel.argument_bytes);
  for (const Parameter& parameter : kernel.parameters) {
    if (!parameter.binding || parameter.kind == ParameterKind::value)
      refuse_unsupported(fmt::format("binding the parameter `{}` of `{}`", parameter.name, kernel.name));
    const auto found = slots_.find({parameter.kind, *parameter.binding});
    const Slot* const slot = found != slots_.end() ? &found->second : nullptr;
    // Metal needs nothing for a parameter that is not used. Where a function constant decides that, the
    // kernel runs with null, and any use is a finding of its own.
    const bool is_used = parameter.kind == ParameterKind::sampler || program.accesses(0, parameter);
    if (is_used && (slot != nullptr || !pipeline->has_constants_)) Argument(program, parameter, slot).check();

    const bool is_length = parameter.kind == ParameterKind::shared;
    call.arguments.shared_bytes.push_back(is_length && slot != nullptr ? slot->number : 0);
    if (is_length || slot == nullptr) continue;
    const std::uint64_t value = (slot->memory ? slot->memory->address : 0) + slot->number;
    std::memcpy(&call.arguments.block[parameter.offset], &value, sizeof value);
    if (slot->memory) call.memory.push_back(slot->memory);
    if (slot->resource != nil) call.resources.push_back(slot->resource);
  }
  return call;
}

}  // namespace gridsan::metal
