// The compute part of Metal's host API.
#pragma once

#include <Foundation/Foundation.h>

#ifdef __OBJC__
#include <Metal/MTLCommandBuffer.h>
#include <Metal/MTLCommandEncoder.h>
#include <Metal/MTLDevice.h>
#include <Metal/MTLLibrary.h>
#include <Metal/MTLResource.h>
#include <Metal/MTLTexture.h>
#include <Metal/MTLTypes.h>
#endif
