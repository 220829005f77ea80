// ARC code reads and writes the ivars of Base's classes, in every image and from outside a subclass.
//! needs: foundation arc
//! plugin: late.m
#include "test.h"

@interface Located : NSException
@property(nonatomic) char mark;
@end

@implementation Located
@end

@interface Worker : NSThread
@end

@implementation Worker
- (NSString *)ownName {
    return _name;
}
@end

@implementation NSException (Renaming)
- (void)rename:(NSString *)name {
    _e_name = name;
}
@end

int main(void) {
    @autoreleasepool {
        Located *exception = [[Located alloc] initWithName:@"Old" reason:@"why" userInfo:@{@1 : @2}];
        exception.mark = 'x';
        [exception rename:@"New"];
        CHECK_STRING(exception.name.UTF8String, "New");
        CHECK_EQUAL(exception.mark, 'x');

        BOOL (*is_cancelled)(NSThread *) = dlsym(load_plugin("late"), "is_cancelled");
        Worker *thread = [Worker new];
        thread.name = @"hauler";
        CHECK_STRING(thread.ownName.UTF8String, "hauler");
        CHECK(!is_cancelled(thread));
        [thread cancel];
        CHECK(is_cancelled(thread));
    }
}
