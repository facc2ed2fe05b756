// Queues and events. A command runs as soon as its dependencies allow, usually inside `submit`. What the
// program has really ordered is tracked apart from that, so a missing wait is found although it did no
// harm here. Everything is thread-safe.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "findings/finding.hpp"
#include "runtime/commands.hpp"

namespace gridsan {

class PoolMarks;

class Event {
 public:
  enum class Status : std::uint8_t { waiting, complete, failed };
  /// Nanoseconds on the steady clock.
  struct Times {
    std::uint64_t submitted = 0;
    std::uint64_t started = 0;
    std::uint64_t ended = 0;
  };

  virtual ~Event() = default;

  /// Seeing it finished orders it before what the host submits next.
  virtual Status poll() = 0;
  /// Blocks until it has finished. Reports a `hang`, and gives `waiting`, if nothing can finish it.
  virtual Status wait(const LazyLocation& caller) = 0;
  [[nodiscard]] virtual Times times() const = 0;
  /// Calls back once it has finished, with no lock held. If it has, that is at once, or inside another
  /// callback, when that returns. This orders nothing: `poll` before passing the news to the program.
  virtual void on_finish(std::function<void(Status)> callback) = 0;
};

/// An event that the host finishes.
class HostEvent : public Event {
 public:
  /// Runs the commands that waited for it, or on failure, fails them.
  virtual void finish(Status status) = 0;
};

enum class QueueOrder : std::uint8_t { in_order, out_of_order };

class Queue {
 public:
  virtual ~Queue() = default;

  /// `name`, a literal such as the API call's, and `caller` describe the command in findings. A launch that
  /// a hang or a trap ends still completes, so that the program goes on. `marks` are for a command that was
  /// recorded earlier; null stands for what `Pools::marks` gives now.
  virtual std::shared_ptr<Event> submit(Command command, std::span<const std::shared_ptr<Event>> after,
                                        std::string_view name, LazyLocation caller,
                                        std::shared_ptr<const PoolMarks> marks = nullptr) = 0;
  /// Waits for all that was submitted.
  virtual void finish(const LazyLocation& caller) = 0;
};

}  // namespace gridsan
