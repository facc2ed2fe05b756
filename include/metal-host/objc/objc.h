// The basic types of Objective-C, also for C and C++.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GRIDSAN_EXTERN extern "C"
#else
#define GRIDSAN_EXTERN extern
#endif

typedef struct objc_class* Class;
struct objc_object {
  Class isa;
};
typedef struct objc_object* id;
typedef struct objc_selector* SEL;
typedef void (*IMP)(void);

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

typedef bool BOOL;
#ifdef __OBJC__
#define YES __objc_yes
#define NO __objc_no
#else
#define YES true
#define NO false
#endif

#ifdef __cplusplus
#define nil nullptr
#else
#define nil ((void*)0)
#endif
#define Nil nil
