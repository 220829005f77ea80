// @try, @catch, @finally and @throw in Objective-C alone.
#include "errors.h"

static char clause_that_catches(id object) {
    @try {
        throw_object(object);
    } @catch (FileError *error) {
        CHECK(error == object);
        return 'F';
    } @catch (Error *error) {
        CHECK(error == object);
        return 'E';
    } @catch (id other) {
        CHECK(other == object);
        return '@';
    }
    return 0;
}

static NOINLINE void passes_by(id object) {
    @try {
        throw_object(object);
    } @catch (Unrelated *unrelated) {
        step('!');
    } @finally {
        step('f');
    }
    step('!');
}

static NOINLINE void rethrows(id object) {
    @try {
        @try {
            passes_by(object);
        } @catch (Error *error) {
            step('c');
            @throw;
        } @finally {
            step('g');
        }
    } @catch (...) {
        step('d');
        @throw;
    }
}

static void rethrowing(id object) {
    @try {
        rethrows(object);
    } @catch (Error *error) {
        CHECK(error == object);
        step('e');
    }
    CHECK_STEPS("fcgde");
}

static void rethrowing_inside_the_handler(id object) {
    @try {
        @try {
            throw_object(object);
        } @catch (Error *outer) {
            @try {
                @throw;
            } @catch (Error *inner) {
                CHECK(inner == outer);
                step('i');
            }
            @try {
                @throw;
            } @finally {
                step('f');
            }
        }
    } @catch (id error) {
        CHECK(error == object);
        step('o');
    }
    CHECK_STEPS("ifo");
}

static void replacing(id first, id second) {
    @try {
        @try {
            throw_object(first);
        } @catch (id error) {
            throw_object(second);
        }
    } @catch (id error) {
        CHECK(error == second);
        step('c');
    }
    @try {
        @try {
            throw_object(first);
        } @finally {
            step(clause_that_catches(second));
        }
    } @catch (id error) {
        CHECK(error == first);
        step('c');
    }
    CHECK_STEPS("cFc");
}

static int nested_handlers(id object, int depth) {
    @try {
        throw_object(object);
    } @catch (Error *error) {
        return depth ? 1 + nested_handlers(error, depth - 1) : 0;
    }
    return -1;
}

static void run_language_checks(void) {
    id error = [Error new], file_error = [FileError new];
    CHECK_EQUAL(clause_that_catches(error), 'E');
    CHECK_EQUAL(clause_that_catches(file_error), 'F');
    CHECK_EQUAL(clause_that_catches([Error class]), '@');
    CHECK_EQUAL(clause_that_catches(nil), '@');

    rethrowing(file_error);
    rethrowing_inside_the_handler(error);
    replacing(error, file_error);
    CHECK_EQUAL(nested_handlers(error, 100), 100);

    CHECK_EQUAL([error retainCount], 1);
    CHECK_EQUAL([file_error retainCount], 1);
    [error release];
    [file_error release];
}
