// Base knows a bundle's code only if -load brought it in, or gnustep-make built it. On a Mac a bundle is
// wherever a loaded image lies: NAME.xctest/NAME, NAME.app/NAME, or NAME.framework/NAME with no Versions folder.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

static NSBundle *bundleOfImage(const char *image) {
    if (!image || !(strstr(image, ".xctest/") || strstr(image, ".framework/") || strstr(image, ".bundle/") ||
                    strstr(image, ".app/")))
        return nil;
    NSString *path = [NSFileManager.defaultManager stringWithFileSystemRepresentation:image length:strlen(image)];
    NSString *folder = path.stringByDeletingLastPathComponent;
    if (![@[ @"xctest", @"framework", @"bundle", @"app" ] containsObject:folder.pathExtension])
        return nil;
    NSBundle *bundle = [NSBundle bundleWithPath:folder];
    // Its code stays loaded, so it stays too.
    static char keptKey;
    if (bundle)
        objc_setAssociatedObject(bundle, &keptKey, bundle, OBJC_ASSOCIATION_RETAIN);
    return bundle;
}

static void registerLoadedBundles(void) {
    unsigned count;
    const char **images = objc_copyImageNames(&count);
    for (unsigned index = 0; index < count; index++)
        bundleOfImage(images[index]);
    free(images);
}

OX_WRAP("NSBundle", "+bundleForClass:", NSBundle *, bundleForClass, Class cls) {
    const char *image = cls ? class_getImageName(cls) : NULL;
    // A class that was made at run time belongs to the program.
    if (cls && !image)
        return NSBundle.mainBundle;
    return bundleOfImage(image) ?: bundleForClassOriginal(self, _cmd, cls);
}

OX_WRAP("NSBundle", "+bundleWithIdentifier:", NSBundle *, bundleWithIdentifier, NSString *identifier) {
    registerLoadedBundles();
    return bundleWithIdentifierOriginal(self, _cmd, identifier);
}

OX_WRAP("NSBundle", "+allBundles", NSArray *, allBundles) {
    registerLoadedBundles();
    return allBundlesOriginal(self, _cmd);
}

OX_WRAP("NSBundle", "+allFrameworks", NSArray *, allFrameworks) {
    registerLoadedBundles();
    return allFrameworksOriginal(self, _cmd);
}

OX_WRAP("NSBundle", "-classNamed:", Class, classNamed, NSString *name) {
    Class cls = NSClassFromString(name);
    return cls && bundleOfImage(class_getImageName(cls)) == self ? cls : classNamedOriginal(self, _cmd, name);
}

static NSString *inFlatFramework(NSBundle *bundle, NSString *name) {
    NSFileManager *files = NSFileManager.defaultManager;
    NSString *folder = bundle.bundlePath, *path = [folder stringByAppendingPathComponent:name];
    BOOL isFlat = [folder.pathExtension isEqual:@"framework"] &&
                  ![files fileExistsAtPath:[folder stringByAppendingPathComponent:@"Versions"]];
    return isFlat && [files fileExistsAtPath:path] ? path : nil;
}

OX_WRAP("NSBundle", "-resourcePath", NSString *, resourcePath) {
    return inFlatFramework(self, @"Resources") ?: resourcePathOriginal(self, _cmd);
}

OX_WRAP("NSBundle", "-executablePath", NSString *, executablePath) {
    NSString *name = [self bundlePath].lastPathComponent.stringByDeletingPathExtension;
    return inFlatFramework(self, name) ?: executablePathOriginal(self, _cmd);
}

#endif
