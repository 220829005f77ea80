// The preprocessor may replace a thrown object, and the matcher decides which clause takes it.
#include "shared/errors.h"

static id original, replacement;
static objc_exception_preprocessor old_preprocessor;
static objc_exception_matcher old_matcher;

static id preprocess(id object) {
    step('p');
    CHECK(old_preprocessor(object) == original);
    return replacement;
}

static int match_the_opposite(Class wanted, id object) {
    step('m');
    return !old_matcher(wanted, object);
}

static char clause_that_catches(id object, id expected) {
    @try {
        throw_object(object);
    } @catch (Error *error) {
        CHECK(error == expected);
        return 'E';
    } @catch (Unrelated *unrelated) {
        CHECK(unrelated == expected);
        return 'U';
    }
    return 0;
}

int main(void) {
    original = [FileError new];
    replacement = [Unrelated new];

    old_preprocessor = objc_setExceptionPreprocessor(preprocess);
    CHECK_EQUAL(clause_that_catches(original, replacement), 'U');
    CHECK(objc_setExceptionPreprocessor(old_preprocessor) == preprocess);
    CHECK_STEPS("p");

    old_matcher = objc_setExceptionMatcher(match_the_opposite);
    CHECK_EQUAL(clause_that_catches(original, original), 'U');
    CHECK(objc_setExceptionMatcher(old_matcher) == match_the_opposite);
    CHECK_STEPS("mm");

    CHECK_EQUAL(clause_that_catches(original, original), 'E');
    CHECK_STEPS("");
}
