/* What Base lacks of collections, values and errors. <Foundation/Foundation.h> includes this. */

@interface NSDictionary<KeyT, ValT> (OXAdditions)
- (void)getObjects:(ValT __unsafe_unretained[])objects andKeys:(KeyT __unsafe_unretained[])keys count:(NSUInteger)count;
/* The keys are a hint of the size. */
+ (id)sharedKeySetForKeys:(NSArray *)keys;
@end

@interface NSMutableDictionary (OXSharedKeys)
+ (instancetype)dictionaryWithSharedKeySet:(id)keys;
@end

@interface NSOrderedSet (OXAdditions)
+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)set range:(NSRange)range copyItems:(BOOL)copies;
@end

@interface NSIndexSet (OXAdditions)
- (NSUInteger)indexPassingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options
                   passingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSUInteger)indexInRange:(NSRange)range
                   options:(NSEnumerationOptions)options
               passingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesPassingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options
                       passingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesInRange:(NSRange)range
                       options:(NSEnumerationOptions)options
                   passingTest:(NS_NOESCAPE BOOL (^)(NSUInteger index, BOOL *stop))test;
@end

@interface NSIndexPath (OXAdditions)
- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range;
@end

@interface NSValue (OXAdditions)
/** Raises unless the value has that size. */
- (void)getValue:(void *)value size:(NSUInteger)size;
@end

@interface NSData (OXByteRanges)
- (void)enumerateByteRangesUsingBlock:(NS_NOESCAPE void (^)(const void *bytes, NSRange range, BOOL *stop))block;
@end

@interface NSData (OXBase64)
- (instancetype)initWithBase64Encoding:(NSString *)text;
- (NSString *)base64Encoding;
@end

enum {
    NSJSONReadingFragmentsAllowed = NSJSONReadingAllowFragments,
    NSJSONWritingSortedKeys = 1 << 1,
    NSJSONWritingFragmentsAllowed = 1 << 2,
    NSJSONWritingWithoutEscapingSlashes = 1 << 3
};

typedef NSString *NSErrorUserInfoKey, *NSValueTransformerName, *NSKeyValueOperator;
FOUNDATION_EXPORT NSString *const NSDebugDescriptionErrorKey, *const NSHelpAnchorErrorKey,
    *const NSLocalizedFailureErrorKey, *const NSMultipleUnderlyingErrorsKey;

@interface NSError (OXAdditions)
@property(readonly) NSString *helpAnchor;
@property(readonly) NSArray<NSError *> *underlyingErrors;
@end
