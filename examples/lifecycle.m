// The life of a class, from loading to its first message. Run it with
//     oxobjc run examples/lifecycle.m
// and set OBJC_PRINT_LOAD_METHODS, OBJC_PRINT_CLASS_SETUP, OBJC_PRINT_INITIALIZE_METHODS or
// OBJC_PRINT_REPLACED_METHODS to YES to hear the runtime's side of the story.
#import <objc/NSObject.h>
#import <objc/oxobjc.h>
#import <objc/runtime.h>
#include <stdio.h>

// +load runs before main: superclass, class, then category, whatever their order in the file.
@interface Plugin : NSObject
@end
@interface AudioPlugin : Plugin
@end

@implementation AudioPlugin (Effects)
+ (void)load { puts("+[AudioPlugin(Effects) load]"); }
@end
@implementation AudioPlugin
+ (void)load { puts("+[AudioPlugin load]"); }
@end
@implementation Plugin
+ (void)load { puts("+[Plugin load]"); }
@end

// A class with no +load is left alone until something sends it a message.
@interface Greeter : NSObject
- (const char *)greeting;
@end

@implementation Greeter
+ (void)initialize { puts("+[Greeter initialize]"); }
- (const char *)greeting { return "hello"; }
@end

// Two categories override one method. The one attached last wins.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Greeter (French)
- (const char *)greeting { return "bonjour"; }
@end
@implementation Greeter (Spanish)
- (const char *)greeting { return "hola"; }
@end

// A category cannot add an ivar, so its property is kept as an associated object.
@interface Badge : NSObject
@end
@implementation Badge
- (void)dealloc { puts("-[Badge dealloc]"); }
@end

@interface Greeter (Badged)
@property (nonatomic) Badge *badge;
@end

@implementation Greeter (Badged)
- (Badge *)badge { return objc_getAssociatedObject(self, @selector(badge)); }
- (void)setBadge:(Badge *)badge {
    objc_setAssociatedObject(self, @selector(badge), badge, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}
@end

static void report(const char *name) {
    BOOL realized = (oxobjc_getClassState(name) & OXOBJC_CLASS_REALIZED) != 0;
    printf("%s is %s\n", name, realized ? "realized" : "not realized");
}

int main(void) {
    puts("\nmain begins");
    report("Plugin");
    report("Greeter");

    @autoreleasepool {
        puts("\nthe first message to Greeter");
        Greeter *greeter = [Greeter new];
        report("Greeter");
        printf("it says %s\n", greeter.greeting);

        greeter.badge = [Badge new];
        printf("its badge is a %s\n", object_getClassName(greeter.badge));
        puts("\nthe greeter goes, and its badge with it");
    }
    return 0;
}
