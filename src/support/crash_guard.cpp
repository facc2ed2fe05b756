// LLVM's CrashRecoveryContext does not do: its handlers run on the stack that has just overflowed, and a
// crash on any other thread removes them.
#include "support/crash_guard.hpp"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <exception>
#include <memory>
#include <mutex>

namespace gridsan {
namespace {

constexpr std::size_t stack_bytes = std::size_t{64} << 20;
constexpr std::size_t guard_bytes = std::size_t{1} << 20;
constexpr std::size_t signal_stack_bytes = std::size_t{64} << 10;
constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

struct Job {
  const std::function<void()>* work;
  sem_t ended;
  bool crashed = false;
  std::exception_ptr exception;
  std::array<std::byte, signal_stack_bytes> signal_stack;
};

/// Keeps our signal handlers installed while any instance lives.
class Handlers {
 public:
  Handlers() {
    const std::scoped_lock lock(mutex);
    if (users++ != 0) return;
    pthread_key_create(&current_job, nullptr);
    struct sigaction ours = {};
    ours.sa_sigaction = on_signal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : fatal_signals) sigaction(signal, &ours, &previous.at(signal));
  }

  ~Handlers() {
    const std::scoped_lock lock(mutex);
    if (--users != 0) return;
    for (const int signal : fatal_signals) {
      struct sigaction replaced = {};
      sigaction(signal, &previous.at(signal), &replaced);
      if (replaced.sa_sigaction != on_signal) sigaction(signal, &replaced, nullptr);  // Installed meanwhile.
    }
    pthread_key_delete(current_job);
  }

  Handlers(const Handlers&) = delete;
  Handlers& operator=(const Handlers&) = delete;

  /// Returns the signal stack that the thread had.
  static stack_t guard_this_thread(Job& job) {
    const stack_t stack{.ss_sp = job.signal_stack.data(), .ss_size = job.signal_stack.size()};
    stack_t earlier{};
    sigaltstack(&stack, &earlier);
    pthread_setspecific(current_job, &job);
    return earlier;
  }

 private:
  static void on_signal(int signal, siginfo_t* info, void* context) {
    auto* job = static_cast<Job*>(pthread_getspecific(current_job));
    if (job == nullptr) {
      forward(signal, info, context);
      return;
    }
    // The thread may hold the allocator's lock, so it can neither unwind nor exit.
    job->crashed = true;
    sem_post(&job->ended);
    for (;;) pause();
  }

  static void forward(int signal, siginfo_t* info, void* context) {
    const struct sigaction& action = previous.at(signal);
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
      sigaction(signal, &action, nullptr);
      (void)raise(signal);
    } else if ((action.sa_flags & SA_SIGINFO) != 0) {
      action.sa_sigaction(signal, info, context);
    } else {
      action.sa_handler(signal);
    }
  }

  static inline std::mutex mutex;
  static inline int users = 0;
  static inline pthread_key_t current_job;  // Reading a thread_local can allocate, in a loaded library.
  static inline std::array<struct sigaction, NSIG> previous;
};

void* run_job(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  const stack_t earlier = Handlers::guard_this_thread(job);
  try {
    (*job.work)();
  } catch (...) {
    job.exception = std::current_exception();
  }
  sigaltstack(&earlier, nullptr);  // In a program built with ASan, a thread that ends frees its signal stack.
  sem_post(&job.ended);
  return nullptr;
}

bool start_thread(pthread_t& thread, Job& job) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setguardsize(&attributes, guard_bytes);
  const bool started = pthread_create(&thread, &attributes, run_job, &job) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

GuardedEnd run_guarded(const std::function<void()>& work) {
  const Handlers handlers;
  auto job = std::make_unique_for_overwrite<Job>();
  job->work = &work;
  sem_init(&job->ended, 0, 0);
  pthread_t thread{};
  if (!start_thread(thread, *job)) return GuardedEnd::no_resources;
  while (sem_wait(&job->ended) != 0) continue;  // A signal interrupted the wait.
  if (job->crashed) {
    [[maybe_unused]] const Job* const still_its_stack = job.release();
    return GuardedEnd::crashed;
  }
  pthread_join(thread, nullptr);
  if (job->exception) std::rethrow_exception(job->exception);
  return GuardedEnd::returned;
}

}  // namespace gridsan
