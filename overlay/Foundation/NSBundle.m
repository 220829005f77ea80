// gnustep-make lists a framework's classes from its symbols, and finds none of Apple's ABI. So
// +bundleForClass: would not lead to the framework.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

static char listKey;

static NSString *const *classesOfImage(Class self, SEL _cmd) {
    return [objc_getAssociatedObject(self, &listKey) bytes];
}

OX_WRAP("NSBundle", "+_addFrameworkFromClass:", id, addFramework, Class marker) {
    const char *prefix = "NSFramework_";
    if (marker && strncmp(class_getName(marker), prefix, strlen(prefix)) == 0 &&
        !objc_getAssociatedObject(marker, &listKey)) {
        unsigned count;
        const char **names = objc_copyClassNamesForImage(class_getImageName(marker), &count);
        NSMutableData *list = [NSMutableData dataWithLength:(count + 1) * sizeof(id)];
        for (unsigned index = 0; index < count; index++)
            ((id *)list.mutableBytes)[index] = [[NSString alloc] initWithUTF8String:names[index]];
        free(names);
        objc_setAssociatedObject(marker, &listKey, list, OBJC_ASSOCIATION_RETAIN);
        class_replaceMethod(object_getClass(marker), sel_registerName("frameworkClasses"), (IMP)classesOfImage, "^@@:");
    }
    return addFrameworkOriginal(self, _cmd, marker);
}

#endif
