// An edit through -mutableArrayValueForKey: is made and announced once, however the owner keeps the array.
//! needs: apple-foundation arc
#include "test.h"

static NSMutableArray<NSDictionary *> *heard;

@interface Shelf : NSObject {
    NSMutableArray *_byIvar;
}
@property(readonly) NSMutableArray *byIndex;
@property(copy) NSArray *bySetter;
@end

@implementation Shelf
- (instancetype)init {
    self = [super init];
    _byIvar = [NSMutableArray array];
    _byIndex = [NSMutableArray array];
    _bySetter = @[];
    return self;
}
- (void)insertObject:(id)object inByIndexAtIndex:(NSUInteger)index {
    [_byIndex insertObject:object atIndex:index];
}
- (void)removeObjectFromByIndexAtIndex:(NSUInteger)index {
    [_byIndex removeObjectAtIndex:index];
}
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [heard addObject:[change copy]];
}
@end

int main(void) {
    for (NSString *key in @[ @"byIvar", @"byIndex", @"bySetter" ]) {
        @autoreleasepool {
            heard = [NSMutableArray array];
            Shelf *shelf = [Shelf new];
            [shelf addObserver:shelf forKeyPath:key options:NSKeyValueObservingOptionOld context:NULL];
            NSMutableArray *proxy = [shelf mutableArrayValueForKey:key];
            for (NSString *letter in @[ @"a", @"b", @"c" ])
                [proxy addObject:letter];
            proxy[2] = @"a";
            CHECK(([[shelf valueForKey:key] isEqual:@[ @"a", @"b", @"a" ]]) && proxy.count == 3);
            [proxy removeObject:@"a"];
            CHECK([[shelf valueForKey:key] isEqual:@[ @"b" ]]);
            CHECK_EQUAL(heard.count, 5);
            CHECK([heard[3][NSKeyValueChangeKindKey] intValue] == NSKeyValueChangeReplacement);
            CHECK([heard[3][NSKeyValueChangeOldKey] isEqual:@[ @"c" ]]);
            CHECK(([heard[4][NSKeyValueChangeOldKey] isEqual:@[ @"a", @"a" ]]));
            [shelf removeObserver:shelf forKeyPath:key];
        }
    }
}
