/* What Base lacks of processes, threads and their events. <Foundation/Foundation.h> includes this. */

/* The release is the one that <Availability.h> names. */
FOUNDATION_EXPORT double NSFoundationVersionNumber;
#define NSFoundationVersionNumber10_6 751.00
#define NSFoundationVersionNumber10_7 833.10
#define NSFoundationVersionNumber10_8 945.00
#define NSFoundationVersionNumber10_9 1056
#define NSFoundationVersionNumber10_10 1151.16
#define NSFoundationVersionNumber10_11 1252

typedef struct {
    NSInteger majorVersion, minorVersion, patchVersion;
} NSOperatingSystemVersion;

@interface NSProcessInfo (OXAdditions)
@property(readonly) NSOperatingSystemVersion operatingSystemVersion;
- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version;
@property(readonly) NSString *userName, *fullUserName;
@end

@interface NSThread (OXAdditions)
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isExecuting) BOOL executing;
@property(readonly, getter=isFinished) BOOL finished;
@end

@interface NSTask (OXAdditions)
@property(readonly, getter=isRunning) BOOL running;
- (void)setExecutableURL:(NSURL *)url;
- (void)setCurrentDirectoryURL:(NSURL *)url;
@end

@interface NSNotification (OXAdditions)
- (instancetype)initWithName:(NSString *)name object:(id)object userInfo:(NSDictionary *)details;
@end

@interface NSTimer (OXAdditions)
@property(readonly, getter=isValid) BOOL valid;
/** How late it may fire. It never makes use of that. */
@property NSTimeInterval tolerance;
@end

@interface NSProgress (OXAdditions)
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isPaused) BOOL paused;
@property(readonly, getter=isFinished) BOOL finished;
@property(readonly, getter=isIndeterminate) BOOL indeterminate;
@property(getter=isCancellable) BOOL cancellable;
@property(getter=isPausable) BOOL pausable;
- (void)setLocalizedDescription:(NSString *)text;
- (void)setLocalizedAdditionalDescription:(NSString *)text;
@end

#define NSOperationQualityOfServiceUserInteractive NSQualityOfServiceUserInteractive
#define NSOperationQualityOfServiceUserInitiated NSQualityOfServiceUserInitiated
#define NSOperationQualityOfServiceUtility NSQualityOfServiceUtility
#define NSOperationQualityOfServiceBackground NSQualityOfServiceBackground

@interface NSUserDefaults (OXAdditions)
/** Keeps its values in the persistent domain of that name. */
- (instancetype)initWithSuiteName:(NSString *)name;
- (NSURL *)URLForKey:(NSString *)key;
- (void)setURL:(NSURL *)url forKey:(NSString *)key;
@end

@interface NSURLConnection (OXAdditions)
+ (void)sendAsynchronousRequest:(NSURLRequest *)request queue:(NSOperationQueue *)queue
              completionHandler:(void (^)(NSURLResponse *response, NSData *data, NSError *error))handler;
@end

@interface NSObject (OXDebugging)
@property(readonly, copy) NSString *debugDescription;
+ (NSString *)debugDescription;
@end

@interface NSProxy (OXDebugging)
@property(readonly, copy) NSString *debugDescription;
@end
