/* GNUstep's Foundation, and all else that this header brings on a Mac. */
#ifndef OXOBJC_FOUNDATION_H
#define OXOBJC_FOUNDATION_H
#pragma GCC system_header

#include <MacTypes.h>
#include <os/base.h>

/* GNUstep's configuration header has the rest of standard C. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

/* This includes Core Foundation and dispatch. */
#include_next <Foundation/Foundation.h>

#include <CoreGraphics/CoreGraphics.h>
#include <objc/objc-auto.h>

#endif
