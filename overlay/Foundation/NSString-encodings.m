// A caller that does not want the encoding passes NULL, through which Base would write.
#include "../support.h"

OX_WRAP("NSString", "-initWithContentsOfFile:usedEncoding:error:", id, readFile, NSString *path, NSStringEncoding *used,
        NSError **error) {
    return readFileOriginal(self, _cmd, path, used ?: &(NSStringEncoding){0}, error);
}

OX_WRAP("NSString", "-initWithContentsOfURL:usedEncoding:error:", id, readURL, NSURL *url, NSStringEncoding *used,
        NSError **error) {
    return readURLOriginal(self, _cmd, url, used ?: &(NSStringEncoding){0}, error);
}
