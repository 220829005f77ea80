// The words of a failed assertion, and of a skip.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

@implementation _XCTestCaseInterruptionException
@end

@implementation _XCTSkipFailureException
@end

#define COMPARISON(claim, finding) {"((%@) " claim " (%@)) failed", ": (\"%@\") is " finding " (\"%@\")"}
#define ACCURACY(claim, finding) {"((%@) " claim " (%@) +/- (%@)) failed", ": (\"%@\") is " finding " (\"%@\") +/- (\"%@\")"}

static const struct {
    // Takes the operands' texts.
    const char *claim;
    // Takes their values.
    const char *finding;
} formats[] = {
    [_XCTAssertion_Fail] = {"failed", ""},
    [_XCTAssertion_Nil] = {"((%@) == nil) failed", ": \"%@\""},
    [_XCTAssertion_NotNil] = {"((%@) != nil) failed", ""},
    [_XCTAssertion_True] = {"((%@) is true) failed", ""},
    [_XCTAssertion_False] = {"((%@) is false) failed", ""},
    [_XCTAssertion_EqualObjects] = COMPARISON("equal to", "not equal to"),
    [_XCTAssertion_NotEqualObjects] = COMPARISON("not equal to", "equal to"),
    [_XCTAssertion_Identical] = COMPARISON("identical to", "not identical to"),
    [_XCTAssertion_NotIdentical] = COMPARISON("not identical to", "identical to"),
    [_XCTAssertion_Equal] = COMPARISON("equal to", "not equal to"),
    [_XCTAssertion_NotEqual] = COMPARISON("not equal to", "equal to"),
    [_XCTAssertion_GreaterThan] = COMPARISON("greater than", "not greater than"),
    [_XCTAssertion_GreaterThanOrEqual] = COMPARISON("greater than or equal to", "less than"),
    [_XCTAssertion_LessThan] = COMPARISON("less than", "not less than"),
    [_XCTAssertion_LessThanOrEqual] = COMPARISON("less than or equal to", "greater than"),
    [_XCTAssertion_EqualWithAccuracy] = ACCURACY("equal to", "not equal to"),
    [_XCTAssertion_NotEqualWithAccuracy] = ACCURACY("not equal to", "equal to"),
    [_XCTAssertion_Throws] = {"((%@) throws) failed", ": nothing was thrown"},
    [_XCTAssertion_ThrowsSpecific] = {"((%@) throws <%@>) failed", ": nothing was thrown"},
    [_XCTAssertion_ThrowsSpecificNamed] = {"((%@) throws <%@, \"%@\">) failed", ": nothing was thrown"},
    [_XCTAssertion_NoThrow] = {"((%@) does not throw) failed", ""},
    [_XCTAssertion_NoThrowSpecific] = {"((%@) does not throw <%@>) failed", ""},
    [_XCTAssertion_NoThrowSpecificNamed] = {"((%@) does not throw <%@, \"%@\">) failed", ""},
};

NSString *_XCTFailureFormat(_XCTAssertionType type, NSUInteger index) {
    const char *rest = index == 0 ? formats[type].finding : index == 1 ? ": throwing \"%@\"" : ": throwing an unknown exception";
    return [@(formats[type].claim) stringByAppendingString:@(rest)];
}

// Formats the arguments that follow `last`.
#define FORMATTED(format, last)                                                      \
    ({                                                                               \
        va_list arguments;                                                           \
        va_start(arguments, last);                                                   \
        NSString *text = [[NSString alloc] initWithFormat:format arguments:arguments]; \
        va_end(arguments);                                                           \
        text;                                                                        \
    })

NSString *_XCTDescribeFailure(_XCTAssertionType type, ...) {
    return FORMATTED(_XCTFailureFormat(type, 0), type);
}

NSString *_XCTDescribeThrow(NSException *exception, _XCTAssertionType type, ...) {
    if ([exception isKindOfClass:[_XCTestCaseInterruptionException class]])
        @throw exception;
    if (!exception)
        return FORMATTED(_XCTFailureFormat(type, 2), type);
    NSString *claim = FORMATTED(@(formats[type].claim), type);
    if ([exception isKindOfClass:[NSException class]])
        return [claim stringByAppendingFormat:@": throwing \"%@\" (%@)", exception.reason, exception.name];
    return [claim stringByAppendingFormat:@": throwing \"%@\"", exception];
}

// With the fewest digits that tell it from its neighbours.
static NSString *describeReal(long double value, size_t size) {
    char text[64];
    for (int digits = 6; digits <= 36; digits++) {
        snprintf(text, sizeof text, "%.*Lg", digits, value);
        long double read = size == sizeof(float) ? strtof(text, NULL) : size == sizeof(double) ? strtod(text, NULL) : strtold(text, NULL);
        if (read == value)
            break;
    }
    return @(text);
}

NSString *_XCTDescribeBytes(const void *bytes, size_t size, const char *encoding) {
#define AS(Type) (*(Type const *)bytes)
    switch (encoding[strspn(encoding, "rnNoORVA")]) {
    case 'c': return @((int)AS(signed char)).description;
    case 's': return @(AS(short)).description;
    case 'i': case 'l': return @(AS(int)).description;
    case 'q': return @(AS(long long)).description;
    case 'C': return @((int)AS(unsigned char)).description;
    case 'S': return @(AS(unsigned short)).description;
    case 'I': case 'L': return @(AS(unsigned)).description;
    case 'Q': return @(AS(unsigned long long)).description;
    case 'B': return AS(bool) ? @"true" : @"false";
    case 'f': return describeReal(AS(float), size);
    case 'd': return describeReal(AS(double), size);
    case 'D': return describeReal(AS(long double), size);
    case ':': return @(sel_getName(AS(SEL)));
    case '#': return @(class_getName((__bridge Class)AS(void *)));
    // What was compared is the address, which may have nothing behind it.
    case '@': case '*': case '^': return [NSString stringWithFormat:@"%#lx", AS(unsigned long)];
    default: return [[NSData dataWithBytes:bytes length:size] description];
    }
#undef AS
}

NSString *_XCTDescriptionForValue(NSValue *value) {
    NSUInteger size;
    NSGetSizeAndAlignment(value.objCType, &size, NULL);
    NSMutableData *bytes = [NSMutableData dataWithLength:size];
    [value getValue:bytes.mutableBytes];
    return _XCTDescribeBytes(bytes.bytes, size, value.objCType);
}

static NSString *joined(NSString *condition, NSString *message) {
    return condition.length && message.length ? [NSString stringWithFormat:@"%@ - %@", condition, message]
           : condition.length                 ? condition
                                              : message ?: @"";
}

void _XCTPreformattedFailureHandler(XCTestCase *test, BOOL expected, NSString *file, NSUInteger line, NSString *condition,
                                    NSString *message) {
    // A matcher passes its `self`, which need not be a test.
    OXTRecord([test isKindOfClass:[XCTest class]] ? test : nil, OXTIssueAt(joined(condition, message), file, line, expected));
}

void _XCTFailureHandler(XCTestCase *test, BOOL expected, const char *file, NSUInteger line, NSString *condition,
                        NSString *format, ...) {
    _XCTPreformattedFailureHandler(test, expected, @(file), line, condition, FORMATTED(format ?: @"", format));
}

void _XCTSkipHandler(const char *file, NSUInteger line, NSString *condition, NSString *format, ...) {
    NSString *reason = joined(condition, FORMATTED(format ?: @"", format));
    @throw [[_XCTSkipFailureException alloc] initWithName:@"_XCTSkipFailureException" reason:reason userInfo:nil];
}
