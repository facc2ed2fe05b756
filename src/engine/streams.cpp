#include "engine/streams.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

namespace gridsan {
namespace {

/// Bounds a width or a precision, and so the memory that one item takes.
constexpr int widest_field = 1 << 16;

void write(std::ostream& out, StreamItem item, const Streams::Value& value) {
  const auto low = static_cast<std::int32_t>(value.bits);
  switch (item) {
    case StreamItem::flush: break;
    case StreamItem::dec: out << std::dec; break;
    case StreamItem::hex: out << std::hex; break;
    case StreamItem::oct: out << std::oct; break;
    case StreamItem::noshowbase: out << std::noshowbase; break;
    case StreamItem::showbase: out << std::showbase; break;
    case StreamItem::noshowpos: out << std::noshowpos; break;
    case StreamItem::showpos: out << std::showpos; break;
    case StreamItem::endl: out.put('\n'); break;
    case StreamItem::fixed: out << std::fixed; break;
    case StreamItem::scientific: out << std::scientific; break;
    case StreamItem::hexfloat: out << std::hexfloat; break;
    case StreamItem::defaultfloat: out << std::defaultfloat; break;
    case StreamItem::precision: out.precision(std::min(low, widest_field)); break;
    case StreamItem::width: out.width(std::min(low, widest_field)); break;
    case StreamItem::character: out << static_cast<char>(low); break;
    case StreamItem::signed_integer:
      value.bytes == sizeof low ? out << low : out << static_cast<std::int64_t>(value.bits);
      break;
    case StreamItem::unsigned_integer: out << value.bits; break;
    case StreamItem::floating: out << std::bit_cast<double>(value.bits); break;
    case StreamItem::pointer: out << std::bit_cast<const void*>(value.bits); break;
    case StreamItem::text: out << value.text; break;
  }
}

}  // namespace

std::string Streams::put(Writer writer, StreamItem item, const Value& value) {
  State& state = writers_[writer];
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out.flags(state.flags);
  out.precision(state.precision);
  out.width(state.width);
  write(out, item, value);
  state.text += out.view();
  state.flags = out.flags();
  state.precision = out.precision();
  state.width = out.width();
  return item == StreamItem::flush || item == StreamItem::endl ? std::exchange(state.text, {}) : "";
}

std::string Streams::close() {
  std::string text;
  for (const auto& [writer, state] : std::exchange(writers_, {})) text += state.text;
  return text;
}

}  // namespace gridsan
