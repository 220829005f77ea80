// Linked into Base. `cc` renames a function in one of its files, so that a call comes here.
#import <Foundation/Foundation.h>
#include <sys/stat.h>

// Base's message ports call this in place of NSTemporaryDirectory. With a folder of their own,
// programs find our gdnc and gpbs, and Debian's programs find Debian's.
NSString *OXPortsDirectory(void) {
    NSString *folder = [NSTemporaryDirectory() stringByAppendingPathComponent:@"oxobjc"];
    mkdir(folder.fileSystemRepresentation, 0700);
    return folder;
}

void GSEnsureKeyWillNotify(id object, NSString *key);
__attribute__((weak)) BOOL OXEnsureKeyWillNotify(id object, NSString *key);

// This is hidden, so the overlay could not replace it.
__attribute__((visibility("hidden"))) void _NSKVOEnsureKeyWillNotify(id object, NSString *key) {
    if (!OXEnsureKeyWillNotify || !OXEnsureKeyWillNotify(object, key))
        GSEnsureKeyWillNotify(object, key);
}

__attribute__((weak)) void OXHoldObserverException(NSException *exception);

// Base only logs what a notification's observer raises. On a Mac it reaches the poster.
void OXObserverRaised(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (OXHoldObserverException) {
        (void)va_arg(arguments, NSNotification *);
        OXHoldObserverException(va_arg(arguments, NSException *));
    } else {
        NSLogv(format, arguments);
    }
    va_end(arguments);
}
