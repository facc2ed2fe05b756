// Programs are built as for macOS, whichever device they then find.
#pragma once

#undef TARGET_OS_MAC
#undef TARGET_OS_OSX
#define TARGET_OS_MAC 1
#define TARGET_OS_OSX 1

#ifndef TARGET_OS_IPHONE
#define TARGET_OS_IPHONE 0
#define TARGET_OS_IOS 0
#define TARGET_OS_TV 0
#define TARGET_OS_SIMULATOR 0
#define TARGET_OS_MACCATALYST 0
#endif
