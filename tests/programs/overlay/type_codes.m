// A four-character code is written in single quotes.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        CHECK([NSFileTypeForHFSTypeCode(0x54455854) isEqual:@"'TEXT'"]);
        CHECK_EQUAL(NSHFSTypeCodeFromFileType(@"'TEXT'"), 0x54455854);
        CHECK_EQUAL(NSHFSTypeCodeFromFileType(NSFileTypeForHFSTypeCode(0xa96e616d)), 0xa96e616d);
        CHECK_EQUAL(NSHFSTypeCodeFromFileType(@"TEXT") + NSHFSTypeCodeFromFileType(nil), 0);
    }
}
