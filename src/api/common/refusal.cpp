#include "api/common/refusal.hpp"

namespace gridsan {

void refuse(int code, Misuse misuse) { throw ApiError(code, std::move(misuse)); }

void decline(int code) { throw ApiError(code, std::nullopt); }

void refuse_formatted(int code, fmt::string_view message, fmt::format_args values) {
  refuse(code, {.message = fmt::vformat(message, values)});
}

}  // namespace gridsan
