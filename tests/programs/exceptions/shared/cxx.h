// Plain C++, which knows nothing of Objective-C.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

extern int live_cxx_values;

void throw_cxx_value(void);
void throw_cxx_string(void);

// Each calls `body`, and says what came out of it.
int catches_cxx_value(void (*body)(void));
const char *catches_cxx_string(void (*body)(void));
void *catches_id(void (*body)(void));
int catches_anything(void (*body)(void));

// Calls `body` while a C++ value is alive, under clauses that match nothing it should throw.
void pass_through_cxx(void (*body)(void));
void catch_and_rethrow(void (*body)(void));
void store_and_rethrow(void (*body)(void));
void call_noexcept(void (*body)(void));

// Whether C++ has no exception in flight or in a handler.
int cxx_is_idle(void);

#ifdef __cplusplus
}
#endif
