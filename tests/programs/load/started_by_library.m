// The program is mapped before any library's +load or constructor, whatever that library has in it.
//! needs: apple
//! library: gcc.m plain.c
#include "test.h"

@interface Worker : Root
@end

@implementation Worker
+ (int)answer { return 42; }
@end

static int calls;

void call_program(void) {
    CHECK(@selector(answer) == sel_registerName("answer") && objc_getClass("Worker"));
    CHECK_EQUAL([Worker answer], 42);
    calls++;
}

int main(void) { CHECK_EQUAL(calls, 2); }
