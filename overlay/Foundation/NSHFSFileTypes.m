// On a Mac, the text of a four-character code is in single quotes.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

NSString *NSFileTypeForHFSTypeCode(NSUInteger code) {
    const char bytes[] = {'\'', code >> 24, code >> 16, code >> 8, code, '\''};
    return [[[NSString alloc] initWithBytes:bytes length:sizeof bytes encoding:NSMacOSRomanStringEncoding] autorelease];
}

NSUInteger NSHFSTypeCodeFromFileType(NSString *type) {
    NSData *data = [type dataUsingEncoding:NSMacOSRomanStringEncoding];
    const uint8_t *bytes = data.bytes;
    if (data.length != 6 || bytes[0] != '\'' || bytes[5] != '\'')
        return 0;
    return (uint32_t)bytes[1] << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
}

#endif
