// How a kernel writes to a stream: it prints `stream_format`, with the stream's number, a StreamItem and a
// value. The engine keeps each thread's text and manipulators, so that a line is whole even if a barrier
// falls in the middle of it.
#pragma once

namespace gridsan {

/// No format of C's.
inline constexpr char stream_format[] = "%<";

enum class StreamItem : int {
  // These ignore the value.
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat,
  // The value is an int.
  precision,
  width,
  character,
  // The value is an integer of four or eight bytes.
  signed_integer,
  unsigned_integer,
  floating,  ///< A double.
  pointer,
  text,  ///< The address of a string.
};

}  // namespace gridsan
