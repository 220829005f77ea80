/* Checks that jump to a label. Unless NDEBUG is set, one that fails and is not quiet says so on standard error. */
#ifndef OXOBJC_ASSERTMACROS_H
#define OXOBJC_ASSERTMACROS_H
#pragma GCC system_header

#include <stdio.h>

#ifdef NDEBUG
#  define OXOBJC_COMPLAIN(text) ((void)0)
#  define __Check(condition) ((void)0)
#else
#  define OXOBJC_COMPLAIN(text) fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, text)
#  define __Check(condition) __Verify(condition)
#endif
#define __Check_noErr(status) __Check((status) == 0)
#define __Check_Compile_Time(condition) typedef char oxobjc_checked[(condition) ? 1 : -1] __attribute__((__unused__))

/* These evaluate their conditions whatever NDEBUG says. */
#define __Verify_Action(condition, action) do { if (!(condition)) { OXOBJC_COMPLAIN(#condition); action; } } while (0)
#define __Verify(condition) __Verify_Action(condition, )
#define __Verify_noErr(status) __Verify((status) == 0)

#define __Require_Action(condition, label, action) __Verify_Action(condition, { action; } goto label)
#define __Require_Action_Quiet(condition, label, action) do { if (!(condition)) { action; goto label; } } while (0)
#define __Require(condition, label) __Require_Action(condition, label, )
#define __Require_Quiet(condition, label) __Require_Action_Quiet(condition, label, )
#define __Require_noErr(status, label) __Require((status) == 0, label)
#define __Require_noErr_Quiet(status, label) __Require_Quiet((status) == 0, label)
#define __Require_noErr_Action(status, label, action) __Require_Action((status) == 0, label, action)
#define __Require_noErr_Action_Quiet(status, label, action) __Require_Action_Quiet((status) == 0, label, action)

#endif
