// A blob is a mark and one field. That holds more fields: the kind of linkage, the bitcode, and the name and
// text of each source. A field is a 64-bit length and that many bytes.
#include "frontend/blob/blob.hpp"

#include <cstdint>
#include <cstring>
#include <stdexcept>

namespace gridsan {
namespace {

constexpr std::string_view mark = "gridsan1";
constexpr std::string_view relocatable = "relocatable";

using Length = std::uint64_t;

void append_field(std::string& bytes, std::string_view field) {
  const Length length = field.size();
  bytes.append(reinterpret_cast<const char*>(&length), sizeof length).append(field);
}

Length length_at(const void* start) {
  Length length = 0;
  std::memcpy(&length, start, sizeof length);
  return length;
}

std::string_view take(std::string_view& bytes, Length count) {
  if (count > bytes.size()) throw std::runtime_error("the program's device code is damaged");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::string_view take_field(std::string_view& bytes) {
  return take(bytes, length_at(&take(bytes, sizeof(Length)).front()));
}

std::string_view fields_of(std::string_view blob) {
  if (take(blob, mark.size()) != mark) throw std::runtime_error("gridsan did not build this device code");
  return take_field(blob);
}

}  // namespace

std::string write_blob(const BlobContents& contents) {
  std::string fields;
  append_field(fields, contents.is_relocatable ? relocatable : "whole");
  append_field(fields, contents.bitcode);
  for (const auto& [name, text] : contents.sources) {
    append_field(fields, name);
    append_field(fields, text);
  }
  std::string blob(mark);
  append_field(blob, fields);
  return blob;
}

BlobContents read_blob(std::string_view blob) {
  std::string_view fields = fields_of(blob);
  BlobContents contents{.is_relocatable = take_field(fields) == relocatable, .bitcode = take_field(fields)};
  while (!fields.empty()) {
    const std::string_view name = take_field(fields);
    contents.sources.emplace(name, take_field(fields));
  }
  return contents;
}

std::optional<std::string_view> blob_at(const void* start) {
  const char* const bytes = static_cast<const char*>(start);
  if (bytes == nullptr || std::string_view(bytes, mark.size()) != mark) return std::nullopt;
  return std::string_view(bytes, mark.size() + sizeof(Length) + length_at(bytes + mark.size()));
}

bool is_relocatable(std::string_view blob) {
  std::string_view fields = fields_of(blob);
  return take_field(fields) == relocatable;
}

}  // namespace gridsan
