// Sending a message from C or C++: cast one of these to the method's type, and call it.
#pragma once

#include <objc/runtime.h>

// Clang knows these as variadic, which would pass a float or a struct wrongly.
#pragma clang system_header

GRIDSAN_EXTERN void objc_msgSend(void);
GRIDSAN_EXTERN void objc_msgSend_fpret(void);
/// For a result that is returned through memory.
GRIDSAN_EXTERN void objc_msgSend_stret(void);
