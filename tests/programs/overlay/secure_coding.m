// A secure unarchiver makes only the classes that it is allowed to, and reports its failures.
//! needs: apple-foundation arc
#include "test.h"

static int made;

@interface Plain : NSObject <NSCoding>
@end

@implementation Plain
- (instancetype)initWithCoder:(NSCoder *)coder { return made++, [self init]; }
- (void)encodeWithCoder:(NSCoder *)coder {}
@end

@interface Box : Plain <NSSecureCoding>
@property id contents;
@end

@implementation Box
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder { [coder encodeObject:_contents forKey:@"contents"]; }
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super initWithCoder:coder];
    _contents = [coder decodePropertyListForKey:@"contents"];
    if ([_contents isEqual:@"bad"])
        [coder failWithError:[NSError errorWithDomain:@"Box" code:7 userInfo:nil]];
    return self;
}
@end

static NSData *boxed(id contents) {
    Box *box = [Box new];
    box.contents = contents;
    return [NSKeyedArchiver archivedDataWithRootObject:box];
}

static NSInteger failureOf(Class cls, NSData *data) {
    NSError *error;
    CHECK(![NSKeyedUnarchiver unarchivedObjectOfClass:cls fromData:data error:&error]);
    return error.code;
}

int main(void) {
    @autoreleasepool {
        id list = @{@"a" : @[ @1, [@"b" mutableCopy], [NSDate dateWithTimeIntervalSince1970:5], [NSData data] ]};
        CHECK([[[NSKeyedUnarchiver unarchivedObjectOfClass:Box.class fromData:boxed(list) error:NULL] contents] isEqual:list]);

        made = 0;
        CHECK(failureOf(NSString.class, boxed(@1)) == NSCoderReadCorruptError && made == 0);
        CHECK(failureOf(Box.class, boxed(@[ [Box new] ])) == NSCoderReadCorruptError && made == 1);
        CHECK(failureOf(Plain.class, [NSKeyedArchiver archivedDataWithRootObject:[Plain new]]) && made == 1);
        CHECK_EQUAL(failureOf(Box.class, boxed(@"bad")), 7);
        CHECK_EQUAL(failureOf(NSString.class, [NSKeyedArchiver archivedDataWithRootObject:@1]), NSCoderReadCorruptError);
        CHECK_EQUAL(failureOf(Box.class, [NSKeyedArchiver new].encodedData), NSCoderValueNotFoundError);
        for (NSString *junk in @[ @"", @"junk", @"(1)", @"{\"$top\" = {root = {\"CF$UID\" = 9;};}; \"$objects\" = (a);}" ])
            CHECK_EQUAL(failureOf(Box.class, [junk dataUsingEncoding:NSUTF8StringEncoding]), NSCoderReadCorruptError);

        NSError *error;
        CHECK(![NSKeyedArchiver archivedDataWithRootObject:@[ [Plain new] ] requiringSecureCoding:YES error:&error] && error);
        NSData *boxes = [NSKeyedArchiver archivedDataWithRootObject:@[ [Box new] ] requiringSecureCoding:YES error:NULL];
        CHECK_EQUAL([NSKeyedUnarchiver unarchivedArrayOfObjectsOfClass:Box.class fromData:boxes error:NULL].count, 1);

        NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:NO];
        [archiver encodeObject:@[ [Plain new] ] forKey:@"first"];
        [archiver encodeObject:@"text" forKey:NSKeyedArchiveRootObjectKey];
        [archiver finishEncoding];
        NSKeyedUnarchiver *coder = [[NSKeyedUnarchiver alloc] initForReadingFromData:archiver.encodedData error:NULL];
        CHECK(![coder decodeTopLevelObjectOfClass:NSArray.class forKey:@"first" error:NULL] && !coder.error);
        CHECK([[coder decodeObjectOfClass:NSString.class forKey:NSKeyedArchiveRootObjectKey] isEqual:@"text"]);

        coder = [[NSKeyedUnarchiver alloc] initForReadingFromData:archiver.encodedData error:NULL];
        coder.requiresSecureCoding = NO;
        CHECK([[coder decodeTopLevelObjectForKey:@"first" error:NULL][0] isKindOfClass:Plain.class]);
    }
}
