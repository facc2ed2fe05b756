// `assert`. The library is precompiled, so NDEBUG is looked at where the macro is used.
#pragma once

#include "intrinsics.h"

#define __GRIDSAN_JOIN(a, b) a##b
#define __GRIDSAN_ASSERT_FOR(ndebug) __GRIDSAN_JOIN(__GRIDSAN_ASSERT_, ndebug)
#define __GRIDSAN_ASSERT_NDEBUG(text, ...) \
  ((__VA_ARGS__) ? void() : __gridsan::__gridsan_assertion_failed(text))
#define __GRIDSAN_ASSERT_(...) void()
#define __GRIDSAN_ASSERT_0(...) void()
#define __GRIDSAN_ASSERT_1(...) void()

#define assert(...) __GRIDSAN_ASSERT_FOR(NDEBUG)(#__VA_ARGS__, __VA_ARGS__)
