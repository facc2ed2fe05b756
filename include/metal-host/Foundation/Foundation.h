// The part of Foundation that compute programs use.
#pragma once

#include <CoreFoundation/CoreFoundation.h>

#ifdef __OBJC__
#include <Foundation/NSCollections.h>
#include <Foundation/NSObjCRuntime.h>
#include <Foundation/NSString.h>
#include <Foundation/NSSystem.h>
#include <Foundation/NSValue.h>
#endif
