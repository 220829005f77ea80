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

#include <Security/SecRandom.h>
#include <libkern/OSAtomic.h>
#include <libkern/OSByteOrder.h>

/* This includes Core Foundation and dispatch. */
#include_next <Foundation/Foundation.h>

#ifdef OXOBJC_ABI_APPLE
#  include <Foundation/additions/archiving.h>
#  include <Foundation/additions/collections.h>
#  include <Foundation/additions/dates.h>
#  include <Foundation/additions/files.h>
#  include <Foundation/additions/process.h>
#  include <Foundation/additions/requests.h>
#  include <Foundation/additions/text.h>
#endif

#include <CoreGraphics/CoreGraphics.h>
#include <objc/objc-auto.h>

#endif
