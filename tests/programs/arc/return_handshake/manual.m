#include "test.h"

id make(void);

// This is entitled to use the object until the pool is popped.
id volatile unretained;

id make_and_keep_unretained(void) {
    unretained = make();
    return unretained;
}
