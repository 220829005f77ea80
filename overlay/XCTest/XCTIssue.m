// Issues, and where they arose.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

#include <execinfo.h>

@implementation XCTSourceCodeLocation

- (instancetype)initWithFileURL:(NSURL *)fileURL lineNumber:(NSInteger)lineNumber {
    return [self initWithFilePath:fileURL.path lineNumber:lineNumber];
}

- (instancetype)initWithFilePath:(NSString *)filePath lineNumber:(NSInteger)lineNumber {
    if ((self = [super init])) {
        _ox_path = [filePath copy] ?: @"";
        _lineNumber = lineNumber;
    }
    return self;
}

- (NSURL *)fileURL {
    return [NSURL fileURLWithPath:_ox_path];
}

- (BOOL)isEqual:(XCTSourceCodeLocation *)other {
    return [other isKindOfClass:[XCTSourceCodeLocation class]] && [other.ox_path isEqual:_ox_path] &&
           other.lineNumber == _lineNumber;
}

- (NSUInteger)hash {
    return _ox_path.hash ^ _lineNumber;
}

- (NSString *)description {
    return [NSString stringWithFormat:@"%@:%ld", _ox_path, (long)_lineNumber];
}

@end

@implementation XCTSourceCodeFrame

- (instancetype)initWithAddress:(uint64_t)address {
    if ((self = [super init]))
        _address = address;
    return self;
}

@end

@implementation XCTSourceCodeContext

- (instancetype)initWithCallStack:(NSArray *)callStack location:(XCTSourceCodeLocation *)location {
    if ((self = [super init])) {
        _callStack = [callStack copy];
        _location = location;
    }
    return self;
}

- (instancetype)initWithCallStackAddresses:(NSArray *)addresses location:(XCTSourceCodeLocation *)location {
    NSMutableArray *frames = [NSMutableArray new];
    for (NSValue *address in addresses) {
        // GNUstep's exceptions hold pointers where Apple's hold numbers.
        BOOL isNumber = [address isKindOfClass:[NSNumber class]];
        uint64_t value = isNumber ? [(NSNumber *)address unsignedLongLongValue] : (uintptr_t)address.pointerValue;
        [frames addObject:[[XCTSourceCodeFrame alloc] initWithAddress:value]];
    }
    return [self initWithCallStack:frames location:location];
}

- (instancetype)initWithLocation:(XCTSourceCodeLocation *)location {
    void *addresses[32];
    int count = backtrace(addresses, sizeof addresses / sizeof *addresses);
    NSMutableArray *frames = [NSMutableArray new];
    for (int index = 1; index < count; index++)
        [frames addObject:[[XCTSourceCodeFrame alloc] initWithAddress:(uintptr_t)addresses[index]]];
    return [self initWithCallStack:frames location:location];
}

- (instancetype)init {
    return [self initWithLocation:nil];
}

@end

@interface XCTIssue ()
@property(readwrite) XCTIssueType type;
@property(readwrite, copy) NSString *compactDescription;
@property(readwrite, copy) NSString *detailedDescription;
@property(readwrite, strong) XCTSourceCodeContext *sourceCodeContext;
@property(readwrite, strong) NSError *associatedError;
@property(readwrite, copy) NSArray<XCTAttachment *> *attachments;
@end

@implementation XCTIssue

- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)sourceCodeContext
             associatedError:(NSError *)associatedError
                 attachments:(NSArray *)attachments {
    if ((self = [super init])) {
        _type = type;
        _compactDescription = [compactDescription copy];
        _detailedDescription = [detailedDescription copy];
        _sourceCodeContext = sourceCodeContext;
        _associatedError = associatedError;
        _attachments = [attachments copy];
    }
    return self;
}

- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription {
    return [self initWithType:type
           compactDescription:compactDescription
          detailedDescription:nil
            sourceCodeContext:[XCTSourceCodeContext new]
              associatedError:nil
                  attachments:@[]];
}

- (BOOL)ox_isUnexpected {
    return self.type == XCTIssueTypeThrownError || self.type == XCTIssueTypeUncaughtException;
}

- (id)ox_copyAs:(Class)cls {
    return [[cls alloc] initWithType:self.type
                  compactDescription:self.compactDescription
                 detailedDescription:self.detailedDescription
                   sourceCodeContext:self.sourceCodeContext
                     associatedError:self.associatedError
                         attachments:self.attachments];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self ox_copyAs:[XCTIssue class]];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [self ox_copyAs:[XCTMutableIssue class]];
}

- (NSString *)description {
    XCTSourceCodeLocation *location = self.sourceCodeContext.location;
    return location ? [NSString stringWithFormat:@"%@: %@", location, self.compactDescription] : self.compactDescription;
}

@end

@implementation XCTMutableIssue

@dynamic type, compactDescription, detailedDescription, sourceCodeContext, associatedError, attachments;

- (void)addAttachment:(XCTAttachment *)attachment {
    self.attachments = [self.attachments arrayByAddingObject:attachment];
}

@end

XCTIssue *OXTIssue(XCTIssueType type, NSString *description, XCTSourceCodeContext *context) {
    return [[XCTIssue alloc] initWithType:type
                       compactDescription:description
                      detailedDescription:nil
                        sourceCodeContext:context
                          associatedError:nil
                              attachments:@[]];
}

XCTIssue *OXTIssueAt(NSString *description, NSString *file, NSUInteger line, BOOL expected) {
    XCTSourceCodeLocation *location = file ? [[XCTSourceCodeLocation alloc] initWithFilePath:file lineNumber:line] : nil;
    return OXTIssue(expected ? XCTIssueTypeAssertionFailure : XCTIssueTypeUncaughtException, description,
                    [[XCTSourceCodeContext alloc] initWithLocation:location]);
}

XCTIssue *OXTIssueForException(id thrown) {
    NSException *exception = [thrown isKindOfClass:[NSException class]] ? thrown : nil;
    NSString *description = exception ? [NSString stringWithFormat:@"uncaught %@: %@", exception.name, exception.reason]
                            : thrown  ? [NSString stringWithFormat:@"uncaught %@: %@", [thrown class], thrown]
                                      : @"uncaught exception that is not an Objective-C object";
    NSArray *stack = exception.callStackReturnAddresses;
    return OXTIssue(XCTIssueTypeUncaughtException, description,
                    [[XCTSourceCodeContext alloc] initWithCallStackAddresses:stack location:nil]);
}
