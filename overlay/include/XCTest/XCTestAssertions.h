// The assertions. Each may end with a message: a literal format, and its arguments.
// An operand is evaluated once, and an exception from it is a failure.
#import <XCTest/XCTestAssertionsImpl.h>

#define XCTFail(...) _XCTPrimitiveFail(nil, __VA_ARGS__)

#define XCTAssert(a, ...) _XCTPrimitiveAssertTrue(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertTrue(a, ...) _XCTPrimitiveAssertTrue(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertFalse(a, ...) _XCTPrimitiveAssertFalse(nil, a, @ #a, __VA_ARGS__)

// Objects.
#define XCTAssertNil(a, ...) _XCTPrimitiveAssertNil(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertNotNil(a, ...) _XCTPrimitiveAssertNotNil(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertEqualObjects(a, b, ...) _XCTPrimitiveAssertEqualObjects(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertNotEqualObjects(a, b, ...) _XCTPrimitiveAssertNotEqualObjects(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertIdentical(a, b, ...) _XCTPrimitiveAssertIdentical(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertNotIdentical(a, b, ...) _XCTPrimitiveAssertNotIdentical(nil, a, @ #a, b, @ #b, __VA_ARGS__)

// Numbers and pointers.
#define XCTAssertEqual(a, b, ...) _XCTPrimitiveAssertEqual(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertNotEqual(a, b, ...) _XCTPrimitiveAssertNotEqual(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertGreaterThan(a, b, ...) _XCTPrimitiveAssertGreaterThan(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertGreaterThanOrEqual(a, b, ...) _XCTPrimitiveAssertGreaterThanOrEqual(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertLessThan(a, b, ...) _XCTPrimitiveAssertLessThan(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertLessThanOrEqual(a, b, ...) _XCTPrimitiveAssertLessThanOrEqual(nil, a, @ #a, b, @ #b, __VA_ARGS__)
#define XCTAssertEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTPrimitiveAssertEqualWithAccuracy(nil, a, @ #a, b, @ #b, accuracy, @ #accuracy, __VA_ARGS__)
#define XCTAssertNotEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTPrimitiveAssertNotEqualWithAccuracy(nil, a, @ #a, b, @ #b, accuracy, @ #accuracy, __VA_ARGS__)

// Exceptions. `Thrown` is the name of a class.
#define XCTAssertThrows(a, ...) _XCTPrimitiveAssertThrows(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertThrowsSpecific(a, Thrown, ...) _XCTPrimitiveAssertThrowsSpecific(nil, a, @ #a, Thrown, __VA_ARGS__)
#define XCTAssertThrowsSpecificNamed(a, Thrown, name, ...) \
    _XCTPrimitiveAssertThrowsSpecificNamed(nil, a, @ #a, Thrown, name, __VA_ARGS__)
#define XCTAssertNoThrow(a, ...) _XCTPrimitiveAssertNoThrow(nil, a, @ #a, __VA_ARGS__)
#define XCTAssertNoThrowSpecific(a, Thrown, ...) _XCTPrimitiveAssertNoThrowSpecific(nil, a, @ #a, Thrown, __VA_ARGS__)
#define XCTAssertNoThrowSpecificNamed(a, Thrown, name, ...) \
    _XCTPrimitiveAssertNoThrowSpecificNamed(nil, a, @ #a, Thrown, name, __VA_ARGS__)
