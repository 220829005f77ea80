// With no handler, changing a collection during a for-in loop is fatal.
//! needs: counted
//! signal: SIGABRT
#include "collection.h"

int main(void) {
    Collection *collection = [Collection new];
    for (id element in collection)
        collection->mutations += element != nil;
}
