#import "GLGlossary.h"

@implementation GLGlossary {
    NSMutableDictionary<NSString *, NSString *> *_meanings;
}

+ (GLGlossary *)standardGlossary {
    static GLGlossary *glossary;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        NSURL *url = [[NSBundle bundleForClass:GLGlossary.class] URLForResource:@"standard" withExtension:@"json"];
        glossary = [[GLGlossary alloc] initWithContentsOfURL:url error:NULL];
    });
    return glossary;
}

- (instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSData *data = [NSData dataWithContentsOfURL:url options:0 error:error];
    NSDictionary *entries = data ? [NSJSONSerialization JSONObjectWithData:data options:0 error:error] : nil;
    if (!entries || !(self = [super init]))
        return nil;
    _meanings = [NSMutableDictionary dictionary];
    for (NSString *term in entries)
        _meanings[term.lowercaseString] = entries[term];
    return self;
}

- (NSString *)meaningOfTerm:(NSString *)term {
    return _meanings[term.lowercaseString];
}

- (void)findTermsWithPrefix:(NSString *)prefix completion:(void (^)(NSArray<NSString *> *))completion {
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_USER_INITIATED, 0), ^{
        NSMutableArray<NSString *> *terms = [NSMutableArray array];
        for (NSString *term in self->_meanings) {
            if ([term hasPrefix:prefix.lowercaseString])
                [terms addObject:term];
        }
        [terms sortUsingSelector:@selector(compare:)];
        dispatch_async(dispatch_get_main_queue(), ^{
            completion(terms);
        });
    });
}

@end
