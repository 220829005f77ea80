// NSTemporaryDirectory is $TMPDIR, or a private folder in it.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        unsetenv("TMPDIR");
        NSString *usual = NSTemporaryDirectory();
        char *chosen = mkdtemp(strdup([usual stringByAppendingString:@"XXXXXX"].UTF8String));
        setenv("TMPDIR", chosen, 1);
        CHECK([NSTemporaryDirectory() isEqual:[@(chosen) stringByAppendingString:@"/"]]);
        chmod(chosen, 0777);
        NSString *inner = NSTemporaryDirectory();
        struct stat status;
        CHECK([inner.stringByDeletingLastPathComponent isEqual:@(chosen)]);
        CHECK(!stat(inner.UTF8String, &status) && (status.st_mode & 0777) == 0700);
        CHECK(!rmdir(inner.UTF8String) && !rmdir(chosen));
        CHECK([NSTemporaryDirectory() isEqual:usual]);
    }
}
