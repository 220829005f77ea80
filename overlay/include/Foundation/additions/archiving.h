/* What Base lacks of secure coding. <Foundation/Foundation.h> includes this. */

FOUNDATION_EXPORT NSString *const NSKeyedArchiveRootObjectKey;

typedef NS_ENUM(NSInteger, NSDecodingFailurePolicy) {
    NSDecodingFailurePolicyRaiseException,
    NSDecodingFailurePolicySetErrorAndReturn
};

@interface NSCoder (OXSecureCoding)
@property(readonly) NSSet<Class> *allowedClasses;
@property(readonly) NSDecodingFailurePolicy decodingFailurePolicy;
/** The first failure, unless the policy is to raise. Every object after it decodes as nil. */
@property(readonly) NSError *error;
- (void)failWithError:(NSError *)error;

/* These catch a failure, whatever the policy, and leave the coder fit for another key. */
- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClasses:(NSSet<Class> *)classes forKey:(NSString *)key error:(NSError **)error;

- (id)decodePropertyListForKey:(NSString *)key;
@end

@interface NSKeyedArchiver (OXSecureCoding)
- (instancetype)initRequiringSecureCoding:(BOOL)isSecure;
/** Finishes encoding, if that has not been done. */
@property(readonly) NSData *encodedData;
@end

@interface NSKeyedUnarchiver (OXSecureCoding)
/** It requires secure coding, and sets its error rather than raise. */
- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error;
@property NSDecodingFailurePolicy decodingFailurePolicy;
@end

#define OXOBJC_SECURE_CLASSES(each)                                                                     \
    each(NSArray) each(NSAttributedString) each(NSCalendar) each(NSCharacterSet) each(NSData) each(NSDate) \
    each(NSDictionary) each(NSError) each(NSIndexPath) each(NSIndexSet) each(NSLocale) each(NSNull)     \
    each(NSOrderedSet) each(NSSet) each(NSString) each(NSTimeZone) each(NSURL) each(NSUUID) each(NSValue)
#define OXOBJC_DECLARE_SECURE(class) @interface class (OXSecureCoding) <NSSecureCoding> @end
OXOBJC_SECURE_CLASSES(OXOBJC_DECLARE_SECURE)
