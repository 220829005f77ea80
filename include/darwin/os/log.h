/*
 * Logging to standard error. A format is a literal, as for printf, with %@ and annotations:
 *
 *     os_log_error(log, "%{public}@ failed: %{errno}d", name, errno);
 */
#ifndef OXOBJC_OS_LOG_H
#define OXOBJC_OS_LOG_H
#pragma GCC system_header

#include <os/base.h>
#include <os/object.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__BEGIN_DECLS

OS_OBJECT_DECL_CLASS(os_log);

OS_ENUM(os_log_type, uint8_t,
    OS_LOG_TYPE_DEFAULT = 0x00,
    OS_LOG_TYPE_INFO = 0x01,
    OS_LOG_TYPE_DEBUG = 0x02,
    OS_LOG_TYPE_ERROR = 0x10,
    OS_LOG_TYPE_FAULT = 0x11);

#define OS_LOG_DEFAULT _os_log_get_default()
#define OS_LOG_DISABLED _os_log_get_disabled()
os_log_t _os_log_get_default(void);
os_log_t _os_log_get_disabled(void);

/** The log whose lines start with these two names. */
OS_OBJECT_RETURNS_RETAINED os_log_t os_log_create(const char *subsystem, const char *category);

/* For C, where nothing else counts a log's references. */
void *os_retain(void *object);
void os_release(void *object);

/** Whether a message of this type would be written. $OS_ACTIVITY_MODE decides. */
bool os_log_type_enabled(os_log_t log, os_log_type_t type);
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)

/** The arguments are evaluated only if the message is written. */
#define os_log_with_type(log, type, format, ...) __extension__({                             \
    os_log_t _os_log = (log);                                                                \
    os_log_type_t _os_type = (type);                                                         \
    if (os_log_type_enabled(_os_log, _os_type)) {                                            \
        uint8_t _os_buffer[__builtin_os_log_format_buffer_size(format, ##__VA_ARGS__)];      \
        _os_log_write(_os_log, _os_type, format,                                             \
                      __builtin_os_log_format(_os_buffer, format, ##__VA_ARGS__), sizeof _os_buffer); \
    }                                                                                        \
})
void _os_log_write(os_log_t log, os_log_type_t type, const char *format, void *buffer, size_t size);

#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)

__END_DECLS

#endif
