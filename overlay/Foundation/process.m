// Small methods of the process and its events.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#import <Foundation/Foundation.h>

double NSFoundationVersionNumber = 1670.10;

@implementation NSProcessInfo (OXAdditions)

- (NSOperatingSystemVersion)operatingSystemVersion {
    return (NSOperatingSystemVersion){MAC_OS_X_VERSION_MIN_REQUIRED / 10000, MAC_OS_X_VERSION_MIN_REQUIRED / 100 % 100, 0};
}

- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)wanted {
    NSOperatingSystemVersion own = self.operatingSystemVersion;
    return (own.majorVersion - wanted.majorVersion ?: own.minorVersion - wanted.minorVersion ?: own.patchVersion - wanted.patchVersion) >= 0;
}

- (NSString *)userName { return NSUserName(); }
- (NSString *)fullUserName { return NSFullUserName(); }

@end

@implementation NSNotification (OXAdditions)

- (instancetype)initWithName:(NSString *)name object:(id)object userInfo:(NSDictionary *)details {
    return [NSNotification notificationWithName:name object:object userInfo:details];
}

@end

@implementation NSTimer (OXAdditions)
@dynamic valid;

- (NSTimeInterval)tolerance {
    return [objc_getAssociatedObject(self, @selector(tolerance)) doubleValue];
}

- (void)setTolerance:(NSTimeInterval)tolerance {
    objc_setAssociatedObject(self, @selector(tolerance), @(tolerance), OBJC_ASSOCIATION_RETAIN);
}

@end

@implementation NSURLConnection (OXAdditions)

+ (void)sendAsynchronousRequest:(NSURLRequest *)request queue:(NSOperationQueue *)queue
              completionHandler:(void (^)(NSURLResponse *, NSData *, NSError *))handler {
    NSURLRequest *sent = [request copy];
    dispatch_async(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), ^{
        NSURLResponse *response;
        NSError *error;
        NSData *data = [self sendSynchronousRequest:sent returningResponse:&response error:&error];
        [queue addOperationWithBlock:^{ handler(response, error ? nil : data, error); }];
    });
}

@end

#endif
