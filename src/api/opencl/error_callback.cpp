#include "api/opencl/error_callback.hpp"

#include <fmt/core.h>

#include <utility>

#include "api/opencl/context.hpp"
#include "api/opencl/error.hpp"

namespace gridsan::opencl {
namespace {

/// One call in progress. A callback may call the API, so they nest.
class Call {
 public:
  Call() : outer_(std::exchange(innermost(), this)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { innermost() = outer_; }

  static Call*& innermost() {
    thread_local Call* call = nullptr;
    return call;
  }

  std::shared_ptr<Context> listener;

 private:
  Call* outer_;
};

}  // namespace

void concern(const std::shared_ptr<Context>& context) {
  Call* const call = Call::innermost();
  if (call != nullptr && !call->listener && context->on_error) call->listener = context;
}

void run_telling_context(const char* name, const std::function<void()>& body) {
  Call call;
  try {
    body();
  } catch (const ApiError& error) {
    if (call.listener) {
      const std::string why = error.misuse() ? ": " + error.misuse()->message : "";
      call.listener->on_error(fmt::format("{} fails with error {}{}", name, error.code(), why));
    }
    throw;
  }
}

}  // namespace gridsan::opencl
