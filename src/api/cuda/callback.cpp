// Host functions in streams. As on a device they run on a thread of their own, so one may wait for something
// that the program does after submitting it.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "api/cuda/results.hpp"
#include "api/cuda/stream.hpp"

namespace gridsan::cuda {
namespace {

struct Callback {
  std::function<void()> call;
  std::shared_ptr<Event> reached;     ///< Its place in the stream.
  std::shared_ptr<HostEvent> called;  ///< What the rest of the stream waits for.
};

class CallbackThread {
 public:
  CallbackThread() {
    std::thread([this] { serve(); }).detach();
  }

  void post(Callback callback) {
    const std::scoped_lock lock(mutex_);
    due_.push_back(std::move(callback));
    posted_.notify_one();
  }

 private:
  Callback next() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [this] { return !due_.empty(); });
    Callback callback = std::move(due_.front());
    due_.pop_front();
    return callback;
  }

  [[noreturn]] void serve() {
    forbid_calls_on_this_thread();
    for (;;) {
      const Callback callback = next();
      // The function may tell the program that the stream has got this far.
      wait_for(*callback.reached);
      callback.call();
      callback.called->finish(Event::Status::complete);
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Callback> due_;
};

void submit_callback(cudaStream_t handle, std::function<void()> call) {
  const auto stream = find_stream(handle);
  stop_watching_results();
  const Callback callback{.call = std::move(call),
                          .reached = submit(*stream, MarkerCommand{}),
                          .called = simulator().create_host_event(host_caller())};
  submit(*stream, MarkerCommand{}, callback.called);
  callback.reached->on_finish([callback](Event::Status) { global<CallbackThread>().post(callback); });
}

}  // namespace

extern "C" {

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* data) {
  return api_call(__func__, [&] {
    require(fn != nullptr, cudaErrorInvalidValue, "the function is null");
    submit_callback(stream, [=] { fn(data); });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return api_call(__func__, [&] {
    require(callback != nullptr, cudaErrorInvalidValue, "the function is null");
    require_flags(flags, 0);
    submit_callback(stream, [=] { callback(stream, sticky_error(), data); });
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
