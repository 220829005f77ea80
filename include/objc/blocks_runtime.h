/* <Block.h> under the name that GNUstep looks for, with a block's signature besides. */
#ifndef OXOBJC_BLOCKS_RUNTIME_H
#define OXOBJC_BLOCKS_RUNTIME_H

#include <stdbool.h>

#include "../Block.h"

/** Whether the compiler recorded the block's signature. */
OBJC_EXPORT bool _Block_has_signature(void *block);

/** The encoding of the block's return type and arguments, itself first, or NULL. */
OBJC_EXPORT const char *_Block_signature(void *block);

/** The same as _Block_signature. */
OBJC_EXPORT const char *block_getType_np(const void *block);

#endif
