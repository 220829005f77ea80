// The runtime's own protocol and image are listed before the program has used NSObject.
//! needs: apple
#include "test.h"

@protocol Own
@end

int main(void) {
    int found = 0;
    Protocol **protocols = objc_copyProtocolList(NULL);
    for (Protocol **each = protocols; *each; each++)
        found += *each == @protocol(Own) || strcmp(protocol_getName(*each), "NSObject") == 0;
    free(protocols);
    CHECK_EQUAL(found, 2);

    found = 0;
    const char **images = objc_copyImageNames(NULL);
    for (const char **each = images; *each; each++)
        found += strcmp(*each, class_getImageName(objc_getClass("NSObject"))) == 0;
    free(images);
    CHECK_EQUAL(found, 1);
}
