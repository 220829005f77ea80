/* <Block.h> under the name that GNUstep looks for, with what else can be asked of a block. */
#ifndef OXOBJC_BLOCKS_RUNTIME_H
#define OXOBJC_BLOCKS_RUNTIME_H

#include <stdbool.h>

#include "../Block.h"
#include "objc.h"

/** Whether the compiler recorded the block's signature. */
OBJC_EXPORT bool _Block_has_signature(void *block);

/** The encoding of the block's return type and arguments, itself first, or NULL. */
OBJC_EXPORT const char *_Block_signature(void *block);

/** The same as _Block_signature. */
OBJC_EXPORT const char *block_getType_np(const void *block);

/** Whether the block returns a struct in memory. */
OBJC_EXPORT bool _Block_use_stret(void *block);

/** The size of the block with its captured variables, in bytes. */
OBJC_EXPORT size_t Block_size(void *block);

/** Adds a reference to a heap block, unless it is being deallocated. */
OBJC_EXPORT bool _Block_tryRetain(const void *block);

/** Whether the last reference to a heap block has been given up. */
OBJC_EXPORT bool _Block_isDeallocating(const void *block);

/** The signature of a method made from `block` by imp_implementationWithBlock, to be freed. */
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block);

/** Makes the block classes inherit from a Foundation's root class. NO if that is done already. */
OBJC_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class root);

#endif
