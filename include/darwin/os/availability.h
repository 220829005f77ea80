/* These say which of Apple's systems have a declaration, so they say nothing here. */
#ifndef OXOBJC_OS_AVAILABILITY_H
#define OXOBJC_OS_AVAILABILITY_H
#pragma GCC system_header

#define API_AVAILABLE(...)
#define API_AVAILABLE_BEGIN(...)
#define API_UNAVAILABLE(...)
#define API_UNAVAILABLE_BEGIN(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_BEGIN(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define API_DEPRECATED_WITH_REPLACEMENT_BEGIN(...)
#define API_OBSOLETED(...)
#define API_OBSOLETED_WITH_REPLACEMENT(...)
#define SPI_AVAILABLE(...)
#define SPI_DEPRECATED(...)
#define SPI_DEPRECATED_WITH_REPLACEMENT(...)
#define API_AVAILABLE_END
#define API_UNAVAILABLE_END
#define API_DEPRECATED_END
#define API_DEPRECATED_WITH_REPLACEMENT_END

#define API_TO_BE_DEPRECATED 100000

#endif
