// GCC's allocation calls are malloc's, except that they never return NULL for want of memory.
//! needs: gcc
//! signal: SIGABRT
#include "test.h"

int main(void) {
    char *text = strcpy(objc_malloc(3), "ox");
    text = objc_realloc(text, 1 << 20);
    CHECK_STRING(text, "ox");
    free(text);
    long *zeros = objc_calloc(4, sizeof(long));
    CHECK_EQUAL(zeros[3], 0);
    objc_free(zeros);
    objc_free(objc_atomic_malloc(0));
    objc_free(NULL);
    objc_free(class_createInstance([Root class], 0));
    objc_calloc((size_t)-1, 2);
}
