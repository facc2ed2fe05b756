#include "api/sycl/call.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sycl/host/context.hpp>

#include "api/common/boundary.hpp"

namespace sycl {
namespace {

class Category : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "sycl"; }

  [[nodiscard]] std::string message(int code) const override {
    constexpr std::array names{"success",
                               "runtime",
                               "kernel",
                               "accessor",
                               "nd_range",
                               "event",
                               "kernel_argument",
                               "build",
                               "invalid",
                               "memory_allocation",
                               "platform",
                               "profiling",
                               "feature_not_supported",
                               "kernel_not_supported",
                               "backend_mismatch"};
    static_assert(names.size() == static_cast<std::size_t>(errc::backend_mismatch) + 1);
    const auto index = static_cast<std::size_t>(code);
    return index < names.size() ? names.at(index) : "unknown";
  }
};

void explain_code(gridsan::Finding& finding, int code) {
  finding.label = "throws a sycl::exception with errc::" + sycl_category().message(code);
}

constexpr gridsan::ApiBoundary boundary{.device = detail::simulator,
                                        .explain_code = explain_code,
                                        .out_of_memory = static_cast<int>(errc::memory_allocation),
                                        .own_failure = static_cast<int>(errc::runtime)};

}  // namespace

const std::error_category& sycl_category() noexcept {
  [[clang::no_destroy]] static const Category category;
  return category;
}

std::error_code make_error_code(errc code) noexcept { return {static_cast<int>(code), sycl_category()}; }

exception::exception(std::error_code code, const std::string& what)
    : code_(code), what_(std::make_shared<std::string>(what.empty() ? code.message() : what)) {}

exception::exception(int value, const std::error_category& category, const std::string& what)
    : exception({value, category}, what) {}

exception::exception(const context& owner, std::error_code code, const std::string& what)
    : exception(code, what) {
  context_ = std::make_shared<context>(owner);
}

exception::exception(const context& owner, int value, const std::error_category& category,
                     const std::string& what)
    : exception(owner, {value, category}, what) {}

exception::~exception() = default;

const char* exception::what() const noexcept { return what_->c_str(); }

context exception::get_context() const {
  if (!context_) throw exception(errc::invalid, "the exception has no context");
  return *context_;
}

namespace detail {

gridsan::Device& simulator() {
  static gridsan::Device& device = gridsan::device_of_built_program(gridsan::sycl_rules);
  return device;
}

void api_call(const char* name, const std::function<void()>& body, const LazyLocation& caller) {
  std::string what;
  const auto noting_why = [&] {
    try {
      body();
    } catch (const gridsan::ApiError& error) {
      if (error.misuse()) what = fmt::format("{}: {}", name, error.misuse()->message);
      throw;
    }
  };
  if (const int code = boundary.run(name, noting_why, caller); code != 0)
    throw_error(static_cast<errc>(code), what);
}

void report(const char* name, const Misuse& misuse) { boundary.report(misuse, name, 0, host_caller()); }

void throw_error(errc code, const std::string& what) {
  switch (code) {
    case errc::kernel: throw legacy::kernel_error(code, what);
    case errc::accessor: throw legacy::accessor_error(code, what);
    case errc::nd_range: throw legacy::nd_range_error(code, what);
    case errc::invalid: throw legacy::invalid_object_error(code, what);
    case errc::memory_allocation: throw legacy::memory_allocation_error(code, what);
    default: throw legacy::runtime_error(code, what);
  }
}

void refuse(const char* call, errc code, const char* message) {
  api_call(call, [&] { refuse(code, {.message = message}); });
  std::abort();
}

/// The front end puts this in place of each intrinsic in the host's code.
extern "C" [[noreturn]] void __gridsan_sycl_refuse_on_host() {
  report("host code", {.message = "it calls a function that only a kernel may, such as a group operation",
                       .help = "submit this code as a kernel"});
  std::fflush(nullptr);
  std::abort();
}

}  // namespace detail
}  // namespace sycl
