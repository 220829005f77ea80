// Counts words with Foundation, ARC and blocks:  oxobjc run examples/word_count.m
#import <Foundation/Foundation.h>

@class Tally;

@protocol TallyDelegate
- (void)tally:(Tally *)tally foundNewWord:(NSString *)word;
@end

@interface Tally : NSObject
@property(nonatomic, weak) id<TallyDelegate> delegate;
@property(nonatomic, copy) BOOL (^accepts)(NSString *word);
@property(nonatomic, readonly) NSMutableDictionary<NSString *, NSNumber *> *counts;
- (void)add:(NSString *)text;
- (NSArray<NSString *> *)wordsByCount;
@end

@implementation Tally

- (instancetype)init {
    if ((self = [super init]))
        _counts = [NSMutableDictionary dictionary];
    return self;
}

- (void)add:(NSString *)text {
    for (NSString *word in [text.lowercaseString componentsSeparatedByString:@" "]) {
        if (self.accepts && !self.accepts(word))
            continue;
        if (!self.counts[word])
            [self.delegate tally:self foundNewWord:word];
        self.counts[word] = @(self.counts[word].intValue + 1);
    }
}

- (NSArray<NSString *> *)wordsByCount {
    return [self.counts.allKeys sortedArrayUsingComparator:^(NSString *a, NSString *b) {
        return [self.counts[b] compare:self.counts[a]] ?: [a compare:b];
    }];
}

@end

@interface Announcer : NSObject <TallyDelegate>
@end

@implementation Announcer

- (void)tally:(Tally *)tally foundNewWord:(NSString *)word {
    printf("new word: %s\n", word.UTF8String);
}

- (void)dealloc {
    printf("the announcer is gone\n");
}

@end

int main(void) {
    @autoreleasepool {
        NSSet *common = [NSSet setWithArray:@[ @"the", @"and", @"a" ]];
        Tally *tally = [Tally new];
        tally.accepts = ^BOOL(NSString *word) { return ![common containsObject:word]; };

        @autoreleasepool {
            __attribute__((objc_precise_lifetime)) Announcer *announcer = [Announcer new];
            tally.delegate = announcer;
            [tally add:@"The ox and the cart"];
        }
        // The delegate is weak, so it is nil by now.
        [tally add:@"A cart and a road and a cart and the ox"];

        for (NSString *word in [tally wordsByCount])
            printf("%3d %s\n", tally.counts[word].intValue, word.UTF8String);
    }
    return 0;
}
