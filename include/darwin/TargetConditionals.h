/*
 * What code is being compiled for. The answer is macOS, since a Mac library's other branches are
 * for iOS or for nothing. Code that defines GNUSTEP was written for Linux, and is told so.
 */
#ifndef OXOBJC_TARGET_CONDITIONALS_H
#define OXOBJC_TARGET_CONDITIONALS_H
#pragma GCC system_header

#if defined(TARGET_OS_MAC)
/* The command line has answered. */
#elif defined(GNUSTEP)
#  define TARGET_OS_LINUX 1
#else
#  define TARGET_OS_MAC 1
#  define TARGET_OS_OSX 1
#  define TARGET_OS_IPHONE 0
#  define TARGET_OS_IOS 0
#  define TARGET_OS_TV 0
#  define TARGET_OS_WATCH 0
#  define TARGET_OS_NANO 0
#  define TARGET_OS_VISION 0
#  define TARGET_OS_XR 0
#  define TARGET_OS_BRIDGE 0
#  define TARGET_OS_DRIVERKIT 0
#  define TARGET_OS_MACCATALYST 0
#  define TARGET_OS_UIKITFORMAC 0
#  define TARGET_OS_EMBEDDED 0
#  define TARGET_OS_SIMULATOR 0
#  define TARGET_IPHONE_SIMULATOR 0
#  define TARGET_OS_LINUX 0
#  define TARGET_OS_UNIX 0
#  define TARGET_OS_WIN32 0
#  define TARGET_OS_WINDOWS 0
#endif

#ifdef __aarch64__
#  define TARGET_CPU_ARM64 1
#  define TARGET_CPU_X86_64 0
#else
#  define TARGET_CPU_ARM64 0
#  define TARGET_CPU_X86_64 1
#endif
#define TARGET_CPU_ARM 0
#define TARGET_CPU_X86 0
#define TARGET_CPU_PPC 0
#define TARGET_CPU_PPC64 0

#define TARGET_RT_64_BIT 1
#define TARGET_RT_LITTLE_ENDIAN 1
#define TARGET_RT_BIG_ENDIAN 0
#define TARGET_RT_MAC_CFM 0
#define TARGET_RT_MAC_MACHO 0

#endif
