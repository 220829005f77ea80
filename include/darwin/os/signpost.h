/* Marks on a program's timeline. Each is written as a debug message of its log. */
#ifndef OXOBJC_OS_SIGNPOST_H
#define OXOBJC_OS_SIGNPOST_H
#pragma GCC system_header

#include <os/log.h>

__BEGIN_DECLS

typedef uint64_t os_signpost_id_t;
#define OS_SIGNPOST_ID_NULL ((os_signpost_id_t)0)
#define OS_SIGNPOST_ID_INVALID ((os_signpost_id_t)~0)
#define OS_SIGNPOST_ID_EXCLUSIVE ((os_signpost_id_t)0xEEEEB0B5B2B2EEEE)

#define OS_LOG_CATEGORY_POINTS_OF_INTEREST "PointsOfInterest"
#define OS_LOG_CATEGORY_DYNAMIC_TRACING "DynamicTracing"

#define os_signpost_enabled(log) os_log_debug_enabled(log)

/** A number that no other call gives. */
os_signpost_id_t os_signpost_id_generate(os_log_t log);
#define os_signpost_id_make_with_pointer(log, pointer) ((void)(log), (os_signpost_id_t)(uintptr_t)(pointer))

/* Each takes a literal name, and then perhaps a format and its arguments. */
#define os_signpost_interval_begin(log, id, name, ...) _os_signpost(log, id, "begin " name, "" __VA_ARGS__)
#define os_signpost_interval_end(log, id, name, ...) _os_signpost(log, id, "end " name, "" __VA_ARGS__)
#define os_signpost_event_emit(log, id, name, ...) _os_signpost(log, id, "event " name, "" __VA_ARGS__)

#define _os_signpost(...) _os_signpost_write(__VA_ARGS__)
#define _os_signpost_write(log, id, title, format, ...) \
    os_log_debug(log, "%s #%llx " format, title, (unsigned long long)(id), ##__VA_ARGS__)

__END_DECLS

#endif
