#pragma once

#include <clocale>

namespace gridsan {

/// While it lives, the C library prints and reads numbers on this thread as in the C locale, whatever the
/// checked program has set.
class CLocale {
 public:
  CLocale() : previous_(uselocale(c_locale())) {}
  CLocale(const CLocale&) = delete;
  CLocale& operator=(const CLocale&) = delete;
  ~CLocale() { uselocale(previous_); }

 private:
  static locale_t c_locale() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t previous_;
};

}  // namespace gridsan
