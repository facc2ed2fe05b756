#include "values/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t header_alignment = 64;
constexpr std::uint64_t most_record_bytes = 1U << 20U;
constexpr unsigned most_depth = 32;
constexpr std::size_t most_axes = 64;  ///< As in NumPy.

/// In the order of ScalarType.
constexpr std::array<std::string_view, 11> type_codes{"i1", "u1", "i2", "u2", "i4", "u4",
                                                      "i8", "u8", "f2", "f4", "f8"};

[[noreturn]] void reject_header() { throw InputError("the .npy header is damaged"); }

std::uint64_t checked_product(std::span<const std::uint64_t> factors, std::uint64_t product = 1) {
  for (const std::uint64_t factor : factors)
    if (__builtin_mul_overflow(product, factor, &product)) reject_header();
  return product;
}

/// A dtype, flattened.
struct Record {
  ValueLayout layout;
  std::vector<ValueLayout::Scalar> big_endian;

  void append(const Record& field, std::uint64_t repeats) {
    if (field.layout.size == 0) return;
    if (repeats > (most_record_bytes - layout.size) / field.layout.size) reject_header();
    for (std::uint64_t each = 0; each < repeats; ++each, layout.size += field.layout.size) {
      for (const auto& [offset, type] : field.layout.scalars)
        layout.scalars.push_back({layout.size + offset, type});
      for (const auto& [offset, type] : field.big_endian) big_endian.push_back({layout.size + offset, type});
    }
  }
};

/// `<f4`, `>i2`, or `|V3` for padding.
Record plain_record(std::string_view descr) {
  std::string_view code = descr.substr(std::min(descr.find_first_not_of("<>|="), descr.size()));
  if (code.starts_with('V')) {
    const auto padding = parse_number<std::uint32_t>(code.substr(1));
    if (!padding) reject_header();
    return {.layout = {.size = *padding}};
  }
  const bool is_complex = code == "c8" || code == "c16";
  if (is_complex) code = code == "c8" ? "f4" : "f8";
  if (code == "b1") code = "u1";
  const auto* const known = std::ranges::find(type_codes, code);
  if (known == type_codes.end()) throw InputError(fmt::format("the array's type `{}` is not numeric", descr));

  const auto type = static_cast<ScalarType>(known - type_codes.begin());
  Record scalar{.layout = {.size = size_of(type), .scalars = {{0, type}}}};
  if (descr.starts_with('>')) scalar.big_endian = scalar.layout.scalars;
  Record record;
  record.append(scalar, is_complex ? 2 : 1);
  return record;
}

struct Header {
  Record record;
  bool fortran_order = false;
  std::vector<std::uint64_t> shape;
};

/// Reads the Python literal that describes the array.
class HeaderParser {
 public:
  explicit HeaderParser(std::string_view text) : rest_(text) {}

  Header header() {
    Header header;
    sequence("{", "}", [&] {
      const std::string_view key = string();
      expect(":");
      if (key == "descr") {
        header.record = record(0);
      } else if (key == "shape") {
        header.shape = shape();
      } else {
        header.fortran_order = take("True");
        if (key != "fortran_order" || !(header.fortran_order || take("False"))) reject_header();
      }
    });
    if (header.record.layout.scalars.empty()) reject_header();
    return header;
  }

 private:
  bool is_next(std::string_view token) {
    rest_ = trim(rest_);
    return rest_.starts_with(token);
  }

  bool take(std::string_view token) {
    if (!is_next(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) reject_header();
  }

  template <typename ReadItem>
  void sequence(std::string_view open, std::string_view close, ReadItem read_item) {
    expect(open);
    while (!take(close)) {
      read_item();
      if (!is_next(close)) expect(",");
    }
  }

  std::string_view take_until(std::size_t end) {
    if (end == std::string_view::npos) reject_header();
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return taken;
  }

  std::string_view string() {
    const std::string_view quote = is_next("\"") ? "\"" : "'";
    expect(quote);
    const std::string_view text = take_until(rest_.find(quote));
    expect(quote);
    return text;
  }

  std::vector<std::uint64_t> shape() {
    std::vector<std::uint64_t> sides;
    sequence("(", ")", [&] {
      const auto side = parse_number<std::uint64_t>(take_until(rest_.find_first_not_of("0123456789")));
      if (!side || sides.size() == most_axes) reject_header();
      sides.push_back(*side);
      take("L");  // Python 2 wrote long integers so.
    });
    return sides;
  }

  Record record(unsigned depth) {
    if (!is_next("[")) return plain_record(string());
    if (depth > most_depth) reject_header();
    Record fields;
    sequence("[", "]", [&] {
      expect("(");
      string();
      expect(",");
      const Record field = record(depth + 1);
      fields.append(field, take(",") && is_next("(") ? checked_product(shape()) : 1);
      expect(")");
    });
    return fields;
  }

  std::string_view rest_;
};

/// Takes the header's text off the front of `file`.
std::string_view take_header(std::string_view& file) {
  if (!file.starts_with(magic)) throw InputError("this is no .npy file; numpy.save writes one");
  const std::size_t length_at = magic.size() + 2;
  if (file.size() < length_at + 4) reject_header();
  const std::size_t length_bytes = file[magic.size()] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, &file[length_at], length_bytes);
  file.remove_prefix(length_at + length_bytes);
  if (file.size() < length) reject_header();
  const std::string_view header = file.substr(0, length);
  file.remove_prefix(length);
  return header;
}

/// Where an element, counted with the last index fastest, lies if the first index is fastest.
std::uint64_t fortran_position(std::uint64_t index, std::span<const std::uint64_t> shape) {
  std::uint64_t position = 0;
  for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    position = position * shape[axis] + index % shape[axis];
  return position;
}

std::string format_descr(const ValueLayout& element) {
  const auto quoted = [](ScalarType type) {
    return fmt::format("'{}{}'", size_of(type) == 1 ? '|' : '<',
                       type_codes.at(static_cast<std::size_t>(type)));
  };
  if (element.scalars.size() == 1) return quoted(element.scalars.front().type);
  std::string fields;
  for (std::size_t index = 0; index < element.scalars.size(); ++index)
    fields += fmt::format("('f{}', {}), ", index, quoted(element.scalars[index].type));
  return "[" + fields + "]";
}

}  // namespace

NpyArray parse_npy(std::string_view file) {
  const Header header = HeaderParser(take_header(file)).header();
  const std::uint64_t stride = header.record.layout.size;
  const std::uint64_t bytes = checked_product(header.shape, stride);
  if (file.size() != bytes)
    throw InputError(
        fmt::format("the file has {} of data, but its header says {}", counted(file.size(), "byte"), bytes));

  NpyArray array{
      .element = header.record.layout, .shape = header.shape, .data = std::vector<std::byte>(bytes)};
  for (std::uint64_t index = 0; index < array.elements(); ++index) {
    std::byte* const element = &array.data[index * stride];
    const std::uint64_t position = header.fortran_order ? fortran_position(index, header.shape) : index;
    std::memcpy(element, &file[position * stride], stride);
    for (const auto& [offset, type] : header.record.big_endian)
      std::reverse(element + offset, element + offset + size_of(type));
  }
  return array;
}

std::string format_npy(const NpyArray& array) {
  std::string header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({},), }}",
                                   format_descr(array.element), fmt::join(array.shape, ", "));
  const std::size_t length_bytes = header.size() + header_alignment < 0x10000 ? 2 : 4;
  std::string file = std::string(magic) + (length_bytes == 2 ? '\1' : '\2') + '\0';
  header.append(header_alignment - 1 - (file.size() + length_bytes + header.size()) % header_alignment, ' ');
  header += '\n';
  for (std::size_t byte = 0; byte < length_bytes; ++byte)
    file += static_cast<char>(header.size() >> (8 * byte));
  file += header;
  file.append(reinterpret_cast<const char*>(array.data.data()), array.data.size());
  return file;
}

}  // namespace gridsan
