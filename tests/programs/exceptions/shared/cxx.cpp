#include "cxx.h"

#include <cstdlib>
#include <exception>

struct objc_object {
    void *isa;
};

int live_cxx_values;

namespace {
struct Value {
    Value() { live_cxx_values++; }
    Value(const Value &) { live_cxx_values++; }
    ~Value() { live_cxx_values--; }
};
} // namespace

void throw_cxx_value() { throw Value(); }
void throw_cxx_string() { throw "text"; }

int catches_cxx_value(void (*body)()) {
    try {
        body();
    } catch (const Value &) {
        return live_cxx_values;
    }
    return 0;
}

const char *catches_cxx_string(void (*body)()) {
    try {
        body();
    } catch (const char *text) {
        return text;
    }
    return nullptr;
}

void *catches_id(void (*body)()) {
    try {
        body();
    } catch (objc_object *object) {
        return object;
    }
    return nullptr;
}

int catches_anything(void (*body)()) {
    try {
        body();
    } catch (...) {
        return 1;
    }
    return 0;
}

void pass_through_cxx(void (*body)()) {
    Value value;
    try {
        body();
    } catch (long) {
        std::abort();
    } catch (const char *) {
        std::abort();
    } catch (Value *) {
        std::abort();
    } catch (const std::exception &) {
        std::abort();
    }
}

void catch_and_rethrow(void (*body)()) {
    try {
        body();
    } catch (...) {
        throw;
    }
}

void store_and_rethrow(void (*body)()) {
    std::exception_ptr stored;
    try {
        body();
    } catch (...) {
        stored = std::current_exception();
    }
    std::rethrow_exception(stored);
}

void call_noexcept(void (*body)()) {
    [body]() noexcept { body(); }();
}

int cxx_is_idle() { return std::uncaught_exceptions() == 0 && !std::current_exception(); }
