// Runs what command buffers have recorded. A buffer runs inside `commit`, or inside whichever call lets it go
// on: the commit of one that was enqueued before it, or the signal of an event. All of this is thread-safe.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "api/metal/waiting.hpp"
#include "runtime/commands.hpp"
#include "runtime/queue.hpp"

namespace gridsan::metal {

/// An event. Its members are for execution.cpp alone.
struct EventCounter {
  std::uint64_t value = 0;
  /// The latest commands that raised it, by value. A signal of the host's is null.
  std::map<std::uint64_t, std::shared_ptr<Event>> signals;
  std::multimap<std::uint64_t, std::function<void(std::uint64_t)>> listeners;
};

struct Work {
  const char* name;
  LazyLocation caller;
  /// Called when its turn comes, as an indirect dispatch has no size until then. It may refuse.
  std::function<Command()> make;
  bool is_beside_previous = false;  ///< Nothing orders it after the work just before it.
  std::shared_ptr<const PoolMarks> pool_marks = nullptr;  ///< As they were when it was encoded.
};

struct EventStep {
  std::shared_ptr<EventCounter> event;
  std::uint64_t value = 0;
  bool waits = false;  ///< Or else it signals.
};

struct Line;

/// The steps of one command buffer. Only execution.cpp may touch it once it is committed, until it is seen to
/// have finished.
struct Batch {
  std::shared_ptr<Line> line;
  std::deque<std::variant<Work, EventStep>> steps;
  std::function<void()> on_finish;  ///< Called with no lock held.

  bool is_committed = false;
  std::uint64_t place = 0;  ///< In its line, from 1; 0 until it is enqueued.
  std::shared_ptr<Event> end;
  std::optional<Kind> fault;
  double start_seconds = 0;
  double end_seconds = 0;
};

/// A command queue.
std::shared_ptr<Line> make_line();

/// Keeps a place in the line, if it has none yet.
void enqueue(const std::shared_ptr<Batch>& batch);
void commit(const std::shared_ptr<Batch>& batch);

/// Once these give true, the host has seen it finish.
bool has_finished(const Batch& batch);
bool wait_until_finished(const Batch& batch);

std::uint64_t value_of(EventCounter& event);
void set_value(EventCounter& event, std::uint64_t value);
bool wait_for_value(EventCounter& event, std::uint64_t value, const Deadline& deadline);
/// `listener` is called once, with no lock held. It has not seen the signal until it asks `value_of`.
void listen(EventCounter& event, std::uint64_t value, std::function<void(std::uint64_t)> listener);

/// A copy between a texture and the host's own memory, which waits for nothing.
void copy_now(const CopyCommand& copy);

/// Warns if a launch has stopped short of the end of a buffer that the host is about to use.
void check_coverage(const MemoryObject& buffer);

/// Ends the watch on what the GPU has written, before memory goes back to the program.
void forget_results();

}  // namespace gridsan::metal
