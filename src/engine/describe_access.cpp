#include "engine/describe_access.hpp"

#include "abi/addresses.hpp"
#include "abi/operand_types.hpp"
#include "engine/describe.hpp"
#include "profiles/vocabulary.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// Addresses below this are taken for null plus an offset.
constexpr std::uint64_t null_reach = std::uint64_t{1} << 32;

std::string access_words(AccessKind kind) {
  if (is_atomic(kind)) return "atomic access to";
  return writes(kind) ? "write to" : "read of";
}

std::string extent_words(const Object& object) {
  if (object.memory && object.memory->image) {
    const ImageLayout& image = *object.memory->image;
    return fmt::format("{} x {}{} texels", image.width, image.height,
                       image.depth > 1 ? fmt::format(" x {}", image.depth) : "");
  }
  const std::uint64_t element = object.info != nullptr ? object.info->element_bytes : 0;
  return element > 0 && object.size % element == 0 ? counted(object.size / element, "element")
                                                   : counted(object.size, "byte");
}

void draw_extent(Finding& finding, const Launch& launch, const Object& object, std::uint64_t offset) {
  if (object.info == nullptr || object.info->element_bytes == 0 || (object.memory && object.memory->image))
    return;
  const auto byte = static_cast<std::int64_t>(offset);
  const auto element = static_cast<std::int64_t>(object.info->element_bytes);
  own_picture(finding).extent = {.name = object_words(launch, object),
                                 .elements = object.size / element,
                                 .index = byte / element - (byte % element < 0 ? 1 : 0),
                                 .is_unwritten_from_there = finding.kind == Kind::incomplete_coverage};
}

/// Two accesses on one line to one object, as in `x[i] += 1`, are one defect.
Finding finding_about(const Actor& actor, Kind kind, const Object& object, std::string message) {
  Finding finding = finding_at(actor, kind, std::move(message));
  finding.identity = line_of(actor.site.position) + " " + name_of(object);
  relate_object(finding, actor.launch(), object);
  return finding;
}

void explain_outside(Finding& finding, const Actor& actor, const Access& access) {
  const Object& object = access.object;
  draw_extent(finding, actor.launch(), object, access.offset);
  const bool is_before = static_cast<std::int64_t>(access.offset) < 0;
  const char* const where = access.offset < object.size ? ", which runs past the end" : ", past the end";
  finding.message +=
      fmt::format("{} of its {}", is_before ? ", before the start" : where, extent_words(object));
  finding.label = fmt::format("{} at offset {}, of {}", counted(access.bytes, "byte"),
                              static_cast<std::int64_t>(access.offset), counted(object.size, "byte"));
  finding.notes.emplace_back(
      writes(access.kind)
          ? "a device does not check this: the write lands in whatever lies there, or faults, and the "
            "damage may show only in a later launch"
          : "a device does not check this: the read gives whatever lies there, or faults");
  if (is_before)
    finding.help = "check that the index cannot be negative, or overflow its type";
  else if (object.is_local())
    finding.help = fmt::format("make {} large enough for the group's size, or guard the index",
                               object_words(actor.launch(), object));
  else
    finding.help =
        "guard the access with the number of elements, as in `if (i < n)`, or make the buffer larger";
}

void explain_no_object(Finding& finding, const Actor& actor, const Access& access) {
  const bool is_null = access.offset + null_reach < 2 * null_reach;
  const char* const what =
      addresses::is_host(access.offset) ? "a host pointer" : "a pointer that leads to no object";
  const std::string name = name_of(access.object);
  finding.message = fmt::format("{} through {}{}", writes(access.kind) ? "write" : "read",
                                name.empty() ? "" : "`" + name + "`, ", is_null ? "a null pointer" : what);
  finding.label = fmt::format("{} at address {:#x}", counted(access.bytes, "byte"), access.offset);
  finding.notes.push_back(
      fmt::format("`{}` can reach only its own memory: a device faults here, and often loses its context",
                  actor.launch().engine().device().name));
  const bool is_argument =
      access.object.info != nullptr && access.object.info->source == ObjectInfo::Source::argument;
  if (is_null)
    finding.help = "set the pointer, or test it before the access";
  else if (is_argument)
    finding.help = "allocate memory on the device, copy the data there, and pass that to the kernel";
  else
    finding.help =
        "copy the data into a buffer; pointers that the host has stored mean nothing on the device";
}

std::string tail_words(const Launch& launch, const Object& object, std::uint64_t offset) {
  if (object.memory && object.memory->image) return texel_words(*object.memory->image, offset);
  // Such an API indexes an array by all its dimensions, whose extents the engine does not know.
  if (launch.engine().api().reverses_axes && launch.geometry().dimensions > 1 &&
      object.info->element_bytes != 0)
    return fmt::format("linear index {}", offset / object.info->element_bytes);
  return element_words(launch, object, offset);
}

}  // namespace

Finding describe_fault(const Actor& actor, const Access& access, AccessFault fault, std::uint32_t alignment) {
  const Object& object = access.object;
  Finding finding =
      finding_about(actor, kind_of(fault), object,
                    access_words(access.kind) + " " + element_words(actor.launch(), object, access.offset));
  finding.subject = subject_of(object, access.offset);
  switch (fault) {
    case AccessFault::outside: explain_outside(finding, actor, access); break;
    case AccessFault::no_object: explain_no_object(finding, actor, access); break;
    case AccessFault::freed:
      finding.message += ", which has been freed";
      finding.notes.emplace_back("a device may have given that memory to something else by now");
      finding.help = "free it only after the last launch that uses it";
      break;
    case AccessFault::read_only:
      finding.message += ", which kernels may only read";
      finding.notes.emplace_back("a device may fault, drop the write, or never copy it back");
      finding.help = object.space == Space::constant ? "copy it to a variable that is not constant"
                                                     : "create it for reading and writing";
      break;
    case AccessFault::write_only:
      finding.message += ", which kernels may only write";
      finding.notes.emplace_back("a device need not have its contents at all");
      finding.help = "create it for reading and writing";
      break;
    case AccessFault::misaligned:
      finding.message = fmt::format("misaligned {}", finding.message);
      finding.label = fmt::format("its type needs a multiple of {} bytes, and the offset is {}", alignment,
                                  access.offset);
      finding.notes.emplace_back(
          "some devices fault on this, and some drop the low bits of the address and access other data");
      finding.help = "access it by its elements, or pad the data so that the offset is a multiple";
      break;
  }
  return finding;
}

Finding describe_lane_index(const Actor& actor, std::uint64_t index) {
  Finding finding = finding_at(actor, Kind::out_of_bounds,
                               fmt::format("index {} is outside a vector of {}",
                                           static_cast<std::int64_t>(index), actor.site.value.lanes));
  finding.identity = line_of(actor.site.position);
  finding.help = "guard the index";
  return finding;
}

Finding describe_outside_image(const Actor& actor, const Object& object, const TexelPosition& position) {
  const ImageLayout& image = *object.memory->image;
  const bool writes = actor.site.kind == SiteKind::image_write;
  const bool has_depth = image.depth > 1 || position[2] != 0;
  Finding finding = finding_about(
      actor, Kind::out_of_bounds, object,
      fmt::format("{} texel ({}, {}{}) of {}, outside its {} x {}{} texels", writes ? "write to" : "read of",
                  position[0], position[1], has_depth ? fmt::format(", {}", position[2]) : "",
                  object_words(actor.launch(), object), image.width, image.height,
                  has_depth ? fmt::format(" x {}", image.depth) : ""));
  const ApiRules& api = actor.launch().engine().api();
  if (api.defines_stray_texels) {
    finding.severity = Severity::warning;
    finding.notes.push_back(fmt::format("{} defines this: {}", api.name,
                                        writes ? "the write is dropped" : "the read gives zero"));
    finding.help =
        fmt::format("unless that is meant, compare the position with the {}'s size first", api.image);
  } else if (!api.stray_texel_mode.empty()) {
    finding.notes.push_back(fmt::format(
        "the call's boundary mode is `{}`, the default, so a device ends the kernel with an error",
        api.stray_texel_mode));
    finding.help =
        fmt::format("guard the access, and mind that x counts bytes; or pass {}", api.other_texel_modes);
  } else {
    finding.notes.emplace_back(
        writes ? "one device drops such a write, and another lets it land in the next row or in other memory"
               : "without an addressing mode, what such a read gives is undefined");
    finding.help = writes ? "guard the write with this image's own size"
                          : "guard the read, or use a sampler that clamps";
  }
  return finding;
}

Finding describe_image_misuse(const Actor& actor, const Object& object, ImageMisuse misuse) {
  const std::string image = object_words(actor.launch(), object);
  constexpr std::array<std::string_view, 3> classes{"floating-point or normalized values", "signed integers",
                                                    "unsigned integers"};
  const std::string_view held = classes.at(static_cast<std::size_t>(class_of(object.memory->image->type)));
  const std::size_t taken = is_floating(actor.site.type) ? 0 : 1 + (is_signed(actor.site.type) ? 0 : 1);

  Finding finding = finding_about(actor, Kind::api_misuse, object, "");
  finding.identity += std::to_string(static_cast<int>(misuse));
  switch (misuse) {
    case ImageMisuse::signedness: finding.severity = Severity::warning; [[fallthrough]];
    case ImageMisuse::channel_class:
      finding.message = fmt::format("{} holds {}, but is accessed as {}", image, held, classes.at(taken));
      finding.help = "use the function that matches the image's channel type";
      break;
    case ImageMisuse::sampler_for_integers:
      finding.message = fmt::format(
          "{} is read at integer coordinates with a sampler that filters, repeats or normalizes", image);
      finding.help =
          "pass floating-point coordinates, or use a nearest sampler that clamps and does not normalize";
      break;
    case ImageMisuse::filtered_integers:
      finding.message = fmt::format("{} holds integers, which cannot be filtered", image);
      finding.help = "use a nearest sampler";
      break;
    case ImageMisuse::repeat_without_normalizing:
      finding.message = fmt::format(
          "{} is read with a sampler that repeats, but whose coordinates are not normalized", image);
      finding.help = "normalize the coordinates, or clamp";
      break;
  }
  finding.notes.push_back(
      fmt::format("{} leaves the result undefined, and devices differ", actor.launch().engine().api().name));
  return finding;
}

Finding describe_short_launch(const Launch& launch, const Object& object, std::uint64_t tail, SiteId site,
                              std::size_t axis) {
  const std::uint64_t offset = std::max(tail, object.storage_offset) - object.storage_offset;
  const std::string first = tail_words(launch, object, offset);
  Finding finding = finding_at(
      launch, site, Kind::incomplete_coverage,
      fmt::format("the launch leaves {} unwritten from {} on", object_words(launch, object), first));
  finding.label = fmt::format("more threads along {} would have gone on here; it has {}",
                              axis_words(axis, launch.geometry().dimensions, launch.engine().api()),
                              extent_words(object));
  finding.identity = name_of(object);
  draw_extent(finding, launch, object, offset);
  relate_object(finding, launch, object);
  finding.notes.emplace_back("the rest keeps whatever was in that memory before");
  finding.help =
      "round the number of groups up, as in `(n + size - 1) / size`, and guard the threads past the end";
  reword(finding, launch.engine().api());
  return finding;
}

}  // namespace gridsan
