// A for-in loop reports each change to its collection to the handler, and then goes on.
//! needs: counted
#include "collection.h"

static void notice(id collection) { say("%s changed", object_getClassName(collection)); }

int main(void) {
    objc_setEnumerationMutationHandler(notice);
    Collection *collection = [Collection new];
    int seen = 0;
    for (id element in collection) {
        CHECK(element == (id)[Collection class]);
        say("element %d", ++seen);
        collection->mutations += seen == 2;
    }
    [collection release];
}
