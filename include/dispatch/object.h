/* What all of dispatch's objects can do. */
#ifndef OXOBJC_DISPATCH_OBJECT_H
#define OXOBJC_DISPATCH_OBJECT_H

#include <stdarg.h>

#include "../os/object.h"
#include "../sys/qos.h"
#include "base.h"

/* Each language has its own way to let any of the types be passed as a dispatch_object_t. */
#if OS_OBJECT_USE_OBJC
OS_OBJECT_DECL(dispatch_object);
#  define DISPATCH_DECL(name) OS_OBJECT_DECL_SUBCLASS(name, dispatch_object)
#  define DISPATCH_DECL_SUBCLASS(name, base) OS_OBJECT_DECL_SUBCLASS(name, base)
#elif defined(__cplusplus)
typedef struct dispatch_object_s {
private:
    dispatch_object_s();
    dispatch_object_s(const dispatch_object_s &);
    void operator=(const dispatch_object_s &);
} *dispatch_object_t;
#  define DISPATCH_DECL(name) DISPATCH_DECL_SUBCLASS(name, dispatch_object)
#  define DISPATCH_DECL_SUBCLASS(name, base) typedef struct name##_s : public base##_s {} *name##_t
#else
typedef union __attribute__((__transparent_union__)) {
    struct dispatch_object_s *_Nullable _do;
    struct dispatch_queue_s *_Nullable _dq;
    struct dispatch_group_s *_Nullable _dg;
    struct dispatch_source_s *_Nullable _ds;
    struct dispatch_semaphore_s *_Nullable _dsema;
    struct dispatch_data_s *_Nullable _ddata;
    struct dispatch_io_s *_Nullable _dchannel;
} dispatch_object_t;
#  define DISPATCH_DECL(name) typedef struct name##_s *name##_t
#  define DISPATCH_DECL_SUBCLASS(name, base) typedef base##_t name##_t
#endif

#define DISPATCH_GLOBAL_OBJECT(type, object) OS_OBJECT_GLOBAL_OBJECT(type, object)

/** Marks a function whose caller owns the object returned. */
#define DISPATCH_RETURNS_RETAINED OS_OBJECT_RETURNS_RETAINED

#if OS_OBJECT_USE_OBJC_RETAIN_RELEASE
#  define DISPATCH_ARC_UNAVAILABLE DISPATCH_UNAVAILABLE_MSG("ARC manages dispatch's objects")
#else
#  define DISPATCH_ARC_UNAVAILABLE
#endif

typedef qos_class_t dispatch_qos_class_t;

DISPATCH_ASSUME_NONNULL_BEGIN

/** Adds a reference. The main and global queues live for ever, and ignore this. */
DISPATCH_EXPORT void dispatch_retain(dispatch_object_t object) DISPATCH_ARC_UNAVAILABLE;

/** Gives up a reference. The object must not be suspended or inactive when the last one goes. */
DISPATCH_EXPORT void dispatch_release(dispatch_object_t object) DISPATCH_ARC_UNAVAILABLE;

/** A pointer that the object keeps for you. A source passes it to its _f handlers. */
DISPATCH_EXPORT void *_Nullable dispatch_get_context(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_set_context(dispatch_object_t object, void *_Nullable context);

/** Has `finalizer` run on the target queue once the object is gone, unless its context is NULL. */
DISPATCH_EXPORT void dispatch_set_finalizer_f(dispatch_object_t object,
                                              dispatch_function_t _Nullable finalizer);

/** Starts a new source or an inactive queue. Calling it again does nothing. */
DISPATCH_EXPORT void dispatch_activate(dispatch_object_t object);

/** Keeps a queue or a source from starting more work, until as many calls of dispatch_resume. */
DISPATCH_EXPORT void dispatch_suspend(dispatch_object_t object);

/** Undoes one dispatch_suspend. It also activates a new source. */
DISPATCH_EXPORT void dispatch_resume(dispatch_object_t object);

/** Sets the lowest class at which the work of an object that is still inactive will run. */
DISPATCH_EXPORT void dispatch_set_qos_class_floor(dispatch_object_t object,
                                                  dispatch_qos_class_t qos_class,
                                                  int relative_priority);

DISPATCH_EXPORT void _dispatch_debug_print(dispatch_object_t object, const char *message);

/** Prints the object's class and address on standard error, and then the message. */
DISPATCH_INLINE __attribute__((__format__(__printf__, 2, 0))) void
dispatch_debugv(dispatch_object_t object, const char *format, va_list arguments) {
    char message[1024];
    __builtin_vsnprintf(message, sizeof message, format, arguments);
    _dispatch_debug_print(object, message);
}

DISPATCH_INLINE __attribute__((__format__(__printf__, 2, 3))) void
dispatch_debug(dispatch_object_t object, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dispatch_debugv(object, format, arguments);
    va_end(arguments);
}

DISPATCH_ASSUME_NONNULL_END

/* These choose a function by the type of their first argument. */
#if defined(__BLOCKS__) && !defined(__cplusplus)
#  define dispatch_wait(object, timeout) \
      _Generic((object), dispatch_block_t: dispatch_block_wait, \
               dispatch_group_t: dispatch_group_wait, \
               dispatch_semaphore_t: dispatch_semaphore_wait)((object), (timeout))
#  define dispatch_notify(object, queue, ...) \
      _Generic((object), dispatch_block_t: dispatch_block_notify, \
               dispatch_group_t: dispatch_group_notify)((object), (queue), (__VA_ARGS__))
#  define dispatch_cancel(object) \
      _Generic((object), dispatch_block_t: dispatch_block_cancel, \
               dispatch_source_t: dispatch_source_cancel)((object))
#  define dispatch_testcancel(object) \
      _Generic((object), dispatch_block_t: dispatch_block_testcancel, \
               dispatch_source_t: dispatch_source_testcancel)((object))
#endif

#endif
