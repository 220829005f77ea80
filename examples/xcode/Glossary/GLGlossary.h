#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

/// Terms and their meanings, looked up in any case.
@interface GLGlossary : NSObject

/// The glossary that comes with the framework.
@property (class, readonly) GLGlossary *standardGlossary;

/// Reads a JSON object whose values are strings.
- (nullable instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error;

- (nullable NSString *)meaningOfTerm:(NSString *)term;

/// Finds the terms that start with `prefix` in the background, and calls `completion` on the main queue.
- (void)findTermsWithPrefix:(NSString *)prefix completion:(void (^)(NSArray<NSString *> *terms))completion;

@end

NS_ASSUME_NONNULL_END
