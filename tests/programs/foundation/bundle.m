// NSBundle loads a bundle's code, and learns which classes came with it.
//! needs: foundation arc
//! plugin: greeter.m
#include "test.h"

@protocol Greeting
- (NSString *)greeting;
@end

int main(void) {
    @autoreleasepool {
        NSFileManager *files = NSFileManager.defaultManager;
        NSString *path = [files.currentDirectoryPath stringByAppendingPathComponent:@"Greeter.bundle"];
        [files removeItemAtPath:path error:NULL];
        CHECK([files createDirectoryAtPath:path withIntermediateDirectories:NO attributes:nil error:NULL]);
        CHECK([files copyItemAtPath:@"greeter.so" toPath:[path stringByAppendingPathComponent:@"Greeter"] error:NULL]);
        CHECK([@{@"NSExecutable" : @"Greeter"} writeToFile:[path stringByAppendingPathComponent:@"Info.plist"] atomically:NO]);

        NSBundle *bundle = [NSBundle bundleWithPath:path];
        CHECK(NSClassFromString(@"Greeter") == Nil);
        // As none is named, the principal class is the first that the runtime reports.
        Class greeter = bundle.principalClass;
        CHECK_STRING(class_getName(greeter), "Greeter");
        CHECK([bundle classNamed:@"Greeter"] == greeter);
        CHECK([NSBundle bundleForClass:greeter] == bundle);
        CHECK_STRING([[greeter new] greeting].UTF8String, "hello from Greeter");
    }
}
