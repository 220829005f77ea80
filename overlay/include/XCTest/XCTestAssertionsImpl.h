// What the assertions expand to. Other libraries' matchers use the _XCTPrimitive macros and the handlers.
#import <XCTest/XCTestCase.h>

NS_ASSUME_NONNULL_BEGIN

/// Thrown to end a test early. The assertions let it pass.
@interface _XCTestCaseInterruptionException : NSException
@end

typedef NS_ENUM(NSUInteger, _XCTAssertionType) {
    _XCTAssertion_Fail,
    _XCTAssertion_Nil,
    _XCTAssertion_NotNil,
    _XCTAssertion_EqualObjects,
    _XCTAssertion_NotEqualObjects,
    _XCTAssertion_Equal,
    _XCTAssertion_NotEqual,
    _XCTAssertion_EqualWithAccuracy,
    _XCTAssertion_NotEqualWithAccuracy,
    _XCTAssertion_GreaterThan,
    _XCTAssertion_GreaterThanOrEqual,
    _XCTAssertion_LessThan,
    _XCTAssertion_LessThanOrEqual,
    _XCTAssertion_True,
    _XCTAssertion_False,
    _XCTAssertion_Throws,
    _XCTAssertion_ThrowsSpecific,
    _XCTAssertion_ThrowsSpecificNamed,
    _XCTAssertion_NoThrow,
    _XCTAssertion_NoThrowSpecific,
    _XCTAssertion_NoThrowSpecificNamed,
    _XCTAssertion_Identical,
    _XCTAssertion_NotIdentical,
};

/// A `test` of nil is the one that is running. `expected` is NO for an exception.
XCT_EXPORT void _XCTFailureHandler(XCTestCase *_Nullable test, BOOL expected, const char *filePath, NSUInteger lineNumber,
                                   NSString *condition, NSString *_Nullable format, ...);
XCT_EXPORT void _XCTPreformattedFailureHandler(XCTestCase *_Nullable test, BOOL expected, NSString *filePath,
                                               NSUInteger lineNumber, NSString *condition, NSString *_Nullable message);
XCT_EXPORT XCTestCase *_Nullable _XCTCurrentTestCase(void);

/// A format that takes the text of each operand, and then: at index 0 the values, at 1 the reason of an
/// exception, and at 2 nothing more, for an exception that is not an NSException.
XCT_EXPORT NSString *_XCTFailureFormat(_XCTAssertionType type, NSUInteger formatIndex);
XCT_EXPORT NSString *_XCTDescriptionForValue(NSValue *value);

/// Format 0, filled in.
XCT_EXPORT NSString *_XCTDescribeFailure(_XCTAssertionType type, ...);
/// Format 1 or 2, given the operands' texts. It throws an interruption on.
XCT_EXPORT NSString *_XCTDescribeThrow(NSException *_Nullable exception, _XCTAssertionType type, ...);
XCT_EXPORT NSString *_XCTDescribeBytes(const void *bytes, size_t size, const char *encoding);

#define _XCTRegisterFailure(test, condition, ...) \
    _XCTFailureHandler(test, YES, __FILE__, __LINE__, condition, @"" __VA_ARGS__)
#define _XCTRegisterUnexpectedFailure(test, condition, ...) \
    _XCTFailureHandler(test, NO, __FILE__, __LINE__, condition, @"" __VA_ARGS__)
#define _XCTFailureDescription(type, formatIndex, ...) \
    ([NSString stringWithFormat:_XCTFailureFormat(type, formatIndex), @"" __VA_ARGS__])

#define _XCTList(...) __VA_ARGS__
#define _XCTShow(value) _XCTDescribeBytes((const void *)&value, sizeof value, @encode(__typeof__(value)))
#define _XCTFailsIf(condition, ...) ((condition) ? _XCTDescribeFailure(__VA_ARGS__) : (NSString *)nil)

// `verdict` is nil, or the description of a failure. `heading` is the type and the operands' texts, in parentheses.
#define _XCTCheck(test, heading, verdict, ...)                                                        \
    ({                                                                                                \
        NSString *_xctFailure;                                                                        \
        BOOL _xctReturned = NO;                                                                       \
        @try {                                                                                        \
            _xctFailure = verdict;                                                                    \
            _xctReturned = YES;                                                                       \
        } @catch (NSException * _xctThrown) {                                                         \
            _xctFailure = _XCTDescribeThrow(_xctThrown, _XCTList heading);                            \
        } @catch (...) {                                                                              \
            _xctFailure = _XCTDescribeThrow(nil, _XCTList heading);                                   \
        }                                                                                             \
        if (_xctFailure)                                                                              \
            _XCTFailureHandler(test, _xctReturned, __FILE__, __LINE__, _xctFailure, @"" __VA_ARGS__); \
    })

#define _XCTCheckObject(test, type, a, aText, isWrong, ...) \
    _XCTCheck(test, (type, aText), ({                       \
                  id _xctA = (a);                           \
                  _XCTFailsIf(isWrong, type, aText, _xctA); \
              }), __VA_ARGS__)

#define _XCTCheckObjects(test, type, a, aText, b, bText, isWrong, ...)    \
    _XCTCheck(test, (type, aText, bText), ({                              \
                  id _xctA = (a);                                         \
                  id _xctB = (b);                                         \
                  _XCTFailsIf(isWrong, type, aText, bText, _xctA, _xctB); \
              }), __VA_ARGS__)

#define _XCTCheckScalars(test, type, a, aText, b, bText, isWrong, ...)                        \
    _XCTCheck(test, (type, aText, bText), ({                                                  \
                  __typeof__(a) _xctA = (a);                                                  \
                  __typeof__(b) _xctB = (b);                                                  \
                  _XCTFailsIf(isWrong, type, aText, bText, _XCTShow(_xctA), _XCTShow(_xctB)); \
              }), __VA_ARGS__)

// The smaller is taken from the larger, for the sake of unsigned types. A NaN is near nothing.
#define _XCTCheckAccuracy(test, type, a, aText, b, bText, by, byText, shouldBeNear, ...)                         \
    _XCTCheck(test, (type, aText, bText, byText), ({                                                             \
                  __typeof__(a) _xctA = (a);                                                                     \
                  __typeof__(b) _xctB = (b);                                                                     \
                  __typeof__(by) _xctBy = (by);                                                                  \
                  BOOL _xctIsNear = _xctA == _xctB || (_xctA > _xctB ? _xctA - _xctB : _xctB - _xctA) <= _xctBy; \
                  _XCTFailsIf(_xctIsNear != shouldBeNear, type, aText, bText, byText, _XCTShow(_xctA),           \
                              _XCTShow(_xctB), _XCTShow(_xctBy));                                                \
              }), __VA_ARGS__)

// The verdicts are for: no exception, one of the class, and any other.
#define _XCTCheckThrow(test, heading, a, Thrown, ifNone, ifCaught, ifOther, ...)                          \
    ({                                                                                                    \
        NSString *_xctOutcome;                                                                            \
        @try {                                                                                            \
            (void)(a);                                                                                    \
            _xctOutcome = ifNone;                                                                         \
        } @catch (_XCTestCaseInterruptionException * _xctInterruption) {                                  \
            @throw;                                                                                       \
        } @catch (Thrown * _xctMatch) {                                                                   \
            __unused NSException *_xctCaught = (id)_xctMatch;                                             \
            _xctOutcome = (ifCaught) ? _XCTDescribeThrow(_xctCaught, _XCTList heading) : (NSString *)nil; \
        } @catch (id _xctOther) {                                                                         \
            _xctOutcome = (ifOther) ? _XCTDescribeThrow(_xctOther, _XCTList heading) : (NSString *)nil;   \
        } @catch (...) {                                                                                  \
            _xctOutcome = (ifOther) ? _XCTDescribeThrow(nil, _XCTList heading) : (NSString *)nil;         \
        }                                                                                                 \
        if (_xctOutcome)                                                                                  \
            _XCTRegisterFailure(test, _xctOutcome, __VA_ARGS__);                                          \
    })

#define _XCTPrimitiveFail(test, ...) _XCTRegisterFailure(test, _XCTDescribeFailure(_XCTAssertion_Fail), __VA_ARGS__)

#define _XCTPrimitiveAssertTrue(test, a, aText, ...) \
    _XCTCheck(test, (_XCTAssertion_True, aText), _XCTFailsIf(!(a), _XCTAssertion_True, aText), __VA_ARGS__)
#define _XCTPrimitiveAssertFalse(test, a, aText, ...) \
    _XCTCheck(test, (_XCTAssertion_False, aText), _XCTFailsIf(!!(a), _XCTAssertion_False, aText), __VA_ARGS__)

#define _XCTPrimitiveAssertNil(test, a, aText, ...) \
    _XCTCheckObject(test, _XCTAssertion_Nil, a, aText, _xctA != nil, __VA_ARGS__)
#define _XCTPrimitiveAssertNotNil(test, a, aText, ...) \
    _XCTCheckObject(test, _XCTAssertion_NotNil, a, aText, _xctA == nil, __VA_ARGS__)

#define _XCTPrimitiveAssertEqualObjects(test, a, aText, b, bText, ...) \
    _XCTCheckObjects(test, _XCTAssertion_EqualObjects, a, aText, b, bText, _xctA != _xctB && ![_xctA isEqual:_xctB], __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualObjects(test, a, aText, b, bText, ...) \
    _XCTCheckObjects(test, _XCTAssertion_NotEqualObjects, a, aText, b, bText, _xctA == _xctB || [_xctA isEqual:_xctB], __VA_ARGS__)
#define _XCTPrimitiveAssertIdentical(test, a, aText, b, bText, ...) \
    _XCTCheckObjects(test, _XCTAssertion_Identical, a, aText, b, bText, _xctA != _xctB, __VA_ARGS__)
#define _XCTPrimitiveAssertNotIdentical(test, a, aText, b, bText, ...) \
    _XCTCheckObjects(test, _XCTAssertion_NotIdentical, a, aText, b, bText, _xctA == _xctB, __VA_ARGS__)

#define _XCTPrimitiveAssertEqual(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_Equal, a, aText, b, bText, _xctA != _xctB, __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqual(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_NotEqual, a, aText, b, bText, _xctA == _xctB, __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThan(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_GreaterThan, a, aText, b, bText, !(_xctA > _xctB), __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThanOrEqual(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_GreaterThanOrEqual, a, aText, b, bText, !(_xctA >= _xctB), __VA_ARGS__)
#define _XCTPrimitiveAssertLessThan(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_LessThan, a, aText, b, bText, !(_xctA < _xctB), __VA_ARGS__)
#define _XCTPrimitiveAssertLessThanOrEqual(test, a, aText, b, bText, ...) \
    _XCTCheckScalars(test, _XCTAssertion_LessThanOrEqual, a, aText, b, bText, !(_xctA <= _xctB), __VA_ARGS__)

#define _XCTPrimitiveAssertEqualWithAccuracy(test, a, aText, b, bText, by, byText, ...) \
    _XCTCheckAccuracy(test, _XCTAssertion_EqualWithAccuracy, a, aText, b, bText, by, byText, YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualWithAccuracy(test, a, aText, b, bText, by, byText, ...) \
    _XCTCheckAccuracy(test, _XCTAssertion_NotEqualWithAccuracy, a, aText, b, bText, by, byText, NO, __VA_ARGS__)

#define _XCTPrimitiveAssertThrows(test, a, aText, ...)                                                                    \
    _XCTCheckThrow(test, (_XCTAssertion_Throws, aText), a, NSException, _XCTDescribeFailure(_XCTAssertion_Throws, aText), \
                   NO, NO, __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecific(test, a, aText, Thrown, ...)                \
    _XCTCheckThrow(test, (_XCTAssertion_ThrowsSpecific, aText, @ #Thrown), a, Thrown, \
                   _XCTDescribeFailure(_XCTAssertion_ThrowsSpecific, aText, @ #Thrown), NO, YES, __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecificNamed(test, a, aText, Thrown, wanted, ...)                    \
    _XCTCheckThrow(test, (_XCTAssertion_ThrowsSpecificNamed, aText, @ #Thrown, (wanted)), a, Thrown,   \
                   _XCTDescribeFailure(_XCTAssertion_ThrowsSpecificNamed, aText, @ #Thrown, (wanted)), \
                   ![[_xctCaught name] isEqual:(wanted)], YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrow(test, a, aText, ...) \
    _XCTCheckThrow(test, (_XCTAssertion_NoThrow, aText), a, NSException, nil, YES, YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecific(test, a, aText, Thrown, ...) \
    _XCTCheckThrow(test, (_XCTAssertion_NoThrowSpecific, aText, @ #Thrown), a, Thrown, nil, YES, NO, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecificNamed(test, a, aText, Thrown, wanted, ...)                       \
    _XCTCheckThrow(test, (_XCTAssertion_NoThrowSpecificNamed, aText, @ #Thrown, (wanted)), a, Thrown, nil, \
                   [[_xctCaught name] isEqual:(wanted)], NO, __VA_ARGS__)

NS_ASSUME_NONNULL_END
