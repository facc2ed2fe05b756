#include "engine/thread_pool.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

namespace gridsan {

std::uint32_t available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

struct ThreadPool::Crew {
  pid_t process = getpid();
  std::mutex mutex;
  std::condition_variable has_work;
  std::condition_variable is_idle;
  std::function<void(std::uint32_t)> job;
  std::uint32_t unclaimed = 0;
  std::uint32_t running = 0;
  bool closing = false;
  std::vector<std::jthread> threads;

  void serve() {
    pthread_setname_np(pthread_self(), "gridsan-worker");  // Tells it from the program's own threads.
    std::unique_lock lock(mutex);
    while (has_work.wait(lock, [&] { return closing || unclaimed != 0; }), !closing) {
      const std::uint32_t number = unclaimed--;
      ++running;
      lock.unlock();
      job(number);
      lock.lock();
      if (--running == 0) is_idle.notify_one();
    }
  }

  void grow_to(std::uint32_t count) {
    if (threads.size() >= count) return;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    try {
      while (threads.size() < count) threads.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer helpers will do.
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }
};

ThreadPool::ThreadPool() : crew_(std::make_unique<Crew>()) {}

ThreadPool::~ThreadPool() {
  if (crew_->process != getpid()) {
    std::ignore = crew_.release();
    return;
  }
  const std::scoped_lock lock(crew_->mutex);
  crew_->closing = true;
  crew_->has_work.notify_all();
}

void ThreadPool::start(std::uint32_t helpers, std::function<void(std::uint32_t)> job) {
  if (crew_->process != getpid()) {
    // The parent's threads are not in this process, so they cannot be joined.
    std::ignore = crew_.release();
    crew_ = std::make_unique<Crew>();
  }
  crew_->grow_to(helpers);
  const std::scoped_lock lock(crew_->mutex);
  crew_->job = std::move(job);
  crew_->unclaimed = helpers;
  crew_->has_work.notify_all();
}

void ThreadPool::finish() {
  std::unique_lock lock(crew_->mutex);
  crew_->unclaimed = 0;
  crew_->is_idle.wait(lock, [&] { return crew_->running == 0; });
}

}  // namespace gridsan
