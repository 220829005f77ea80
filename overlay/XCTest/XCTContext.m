// Activities and attachments.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

@implementation XCTAttachment

- (instancetype)initWithUniformTypeIdentifier:(NSString *)identifier
                                         name:(NSString *)name
                                      payload:(NSData *)payload
                                     userInfo:(NSDictionary *)userInfo {
    if ((self = [super init])) {
        _uniformTypeIdentifier = [identifier copy] ?: @"public.data";
        _name = [name copy];
        _ox_payload = [payload copy];
        _userInfo = [userInfo copy];
        _lifetime = XCTAttachmentLifetimeDeleteOnSuccess;
    }
    return self;
}

+ (instancetype)attachmentWithUniformTypeIdentifier:(NSString *)identifier
                                               name:(NSString *)name
                                            payload:(NSData *)payload
                                           userInfo:(NSDictionary *)userInfo {
    return [[self alloc] initWithUniformTypeIdentifier:identifier name:name payload:payload userInfo:userInfo];
}

+ (instancetype)attachmentWithData:(NSData *)payload uniformTypeIdentifier:(NSString *)identifier {
    return [self attachmentWithUniformTypeIdentifier:identifier name:nil payload:payload userInfo:nil];
}

+ (instancetype)attachmentWithData:(NSData *)payload {
    return [self attachmentWithData:payload uniformTypeIdentifier:@"public.data"];
}

+ (instancetype)attachmentWithString:(NSString *)string {
    return [self attachmentWithData:[string dataUsingEncoding:NSUTF8StringEncoding] uniformTypeIdentifier:@"public.plain-text"];
}

+ (instancetype)attachmentWithArchivableObject:(id<NSCoding>)object {
    return [self attachmentWithData:[NSKeyedArchiver archivedDataWithRootObject:object]];
}

+ (instancetype)attachmentWithPlistObject:(id)object {
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:object format:NSPropertyListXMLFormat_v1_0 options:0 error:NULL];
    return [self attachmentWithData:data uniformTypeIdentifier:@"com.apple.xml-property-list"];
}

+ (instancetype)attachmentWithContentsOfFileAtURL:(NSURL *)url {
    NSData *data = [NSData dataWithContentsOfURL:url];
    return [self attachmentWithUniformTypeIdentifier:nil name:url.lastPathComponent payload:data userInfo:nil];
}

@end

@implementation XCTestCase (XCTActivity)

@dynamic name;

- (void)addAttachment:(XCTAttachment *)attachment {
    @synchronized(self.ox_attachments) {
        [self.ox_attachments addObject:attachment];
    }
}

@end

@interface OXTActivity : NSObject <XCTActivity>
@property(copy) NSString *name;
@property OXTActivity *outer;
@end

@implementation OXTActivity

- (void)addAttachment:(XCTAttachment *)attachment {
    [_XCTCurrentTestCase() addAttachment:attachment];
}

@end

static _Thread_local __unsafe_unretained OXTActivity *innermost;

NSArray<NSString *> *OXTActivities(void) {
    NSMutableArray *names = [NSMutableArray new];
    for (OXTActivity *activity = innermost; activity; activity = activity.outer)
        [names insertObject:activity.name atIndex:0];
    return names;
}

@implementation XCTContext

+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity>))block {
    OXTActivity *activity = [OXTActivity new];
    activity.name = name ?: @"";
    activity.outer = innermost;
    innermost = activity;
    @try {
        block(activity);
    } @finally {
        innermost = activity.outer;
    }
}

@end
