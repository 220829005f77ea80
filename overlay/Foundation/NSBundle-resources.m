// Base finds no resource whose name has a folder, and by URL none that has no extension.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

static NSString *folderOf(NSString *name, NSString *folder) {
    NSString *whole = [folder ?: @"" stringByAppendingPathComponent:name.stringByDeletingLastPathComponent ?: @""];
    whole = [whole stringByTrimmingCharactersInSet:[NSCharacterSet characterSetWithCharactersInString:@"/"]];
    return whole.length ? whole : nil;
}

OX_WRAP("NSBundle", "-pathForResource:ofType:inDirectory:", NSString *, path, NSString *name, NSString *type, NSString *folder) {
    return pathOriginal(self, _cmd, name.lastPathComponent, type, folderOf(name, folder));
}

OX_WRAP("NSBundle", "-pathForResource:ofType:inDirectory:forLocalization:", NSString *, localizedPath, NSString *name,
        NSString *type, NSString *folder, NSString *language) {
    NSString *found = localizedPathOriginal(self, _cmd, name.lastPathComponent, type, folderOf(name, folder), language);
    return found || language ? found : [self pathForResource:name ofType:type inDirectory:folder];
}

#endif
