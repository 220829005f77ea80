// GUI has no sRGB by name, and its archive of a colour space is empty.
#include "../support.h"

#import <AppKit/AppKit.h>

@interface NSColorSpace (GSPrivate)
- (id)_initWithColorSpaceModel:(NSColorSpaceModel)model;
@end

// An archive names one of these by the method that gives it.
static NSArray *sharedNames(void) {
    return [@"sRGBColorSpace deviceRGBColorSpace deviceGrayColorSpace deviceCMYKColorSpace genericRGBColorSpace "
            @"genericGrayColorSpace genericCMYKColorSpace" componentsSeparatedByString:@" "];
}

static NSColorSpace *sharedSpace(NSString *name) {
    return [sharedNames() containsObject:name] ? [NSColorSpace performSelector:NSSelectorFromString(name)] : nil;
}

@implementation NSColorSpace (OXArchiving)

+ (NSColorSpace *)sRGBColorSpace {
    static NSColorSpace *space;
    @synchronized(NSColorSpace.class) {
        return space = space ?: [[NSColorSpace alloc] _initWithColorSpaceModel:NSRGBColorSpaceModel];
    }
}

- (void)encodeWithCoder:(NSCoder *)coder {
    if (!coder.allowsKeyedCoding)
        return;
    for (NSString *name in sharedNames())
        if (self == sharedSpace(name))
            return [coder encodeObject:name forKey:@"OXName"];
    [coder encodeObject:self.ICCProfileData forKey:@"NSICC"];
}

- (id)initWithCoder:(NSCoder *)coder {
    if (!coder.allowsKeyedCoding)
        return self;
    NSColorSpace *shared = sharedSpace([coder decodeObjectForKey:@"OXName"]);
    if (!shared)
        return [self initWithICCProfileData:[coder decodeObjectForKey:@"NSICC"]];
    [self release];
    return [shared retain];
}

@end
