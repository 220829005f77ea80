/* The release that code is compiled for, which is macOS 10.15, and annotations that name releases. */
#ifndef OXOBJC_AVAILABILITY_H
#define OXOBJC_AVAILABILITY_H
#pragma GCC system_header

#include <AvailabilityVersions.h>
#include <os/availability.h>

#if !defined(GNUSTEP) && !defined(__MAC_OS_X_VERSION_MIN_REQUIRED)
#  define __MAC_OS_X_VERSION_MIN_REQUIRED __MAC_10_15
#endif
#if !defined(GNUSTEP) && !defined(__MAC_OS_X_VERSION_MAX_ALLOWED)
#  define __MAC_OS_X_VERSION_MAX_ALLOWED __MAC_10_15
#endif

#define __API_AVAILABLE(...)
#define __API_UNAVAILABLE(...)
#define __API_DEPRECATED(...)
#define __API_DEPRECATED_WITH_REPLACEMENT(...)
#define __OS_AVAILABILITY(...)
#define __OS_AVAILABILITY_MSG(...)
#define __OS_EXTENSION_UNAVAILABLE(...)
#define __OSX_EXTENSION_UNAVAILABLE(...)
#define __IOS_EXTENSION_UNAVAILABLE(...)
#define __OSX_AVAILABLE_STARTING(...)
#define __OSX_AVAILABLE_BUT_DEPRECATED(...)
#define __OSX_AVAILABLE_BUT_DEPRECATED_MSG(...)
#define __OSX_AVAILABLE(...)
#define __OSX_DEPRECATED(...)
#define __IOS_AVAILABLE(...)
#define __IOS_DEPRECATED(...)
#define __TVOS_AVAILABLE(...)
#define __TVOS_DEPRECATED(...)
#define __WATCHOS_AVAILABLE(...)
#define __WATCHOS_DEPRECATED(...)
#define __SWIFT_UNAVAILABLE_MSG(...)
#define __OSX_UNAVAILABLE
#define __SWIFT_UNAVAILABLE
#define __IOS_UNAVAILABLE
#define __IOS_PROHIBITED
#define __TVOS_UNAVAILABLE
#define __TVOS_PROHIBITED
#define __WATCHOS_UNAVAILABLE
#define __WATCHOS_PROHIBITED

#endif
