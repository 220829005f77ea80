// GUI keeps only the address of this handler, which is too little if a subclass answers later.
#include "../support.h"

OX_WRAP("NSDocumentController", "-beginOpenPanelWithCompletionHandler:", void, begin, void (^handler)(NSArray *)) {
    // It is its own owner until it has been called.
    __block void (^once)(NSArray *) = [^(NSArray *urls) {
        [once autorelease];
        if (handler)
            handler(urls);
    } copy];
    beginOriginal(self, _cmd, once);
}
