#include "bridge.h"

OX_HIDDEN
@interface OXAllocator : NSObject {
@public
    CFAllocatorContext context;
}
@end

@implementation OXAllocator

- (void)dealloc {
    if (context.release)
        context.release(context.info);
    [super dealloc];
}

@end

OX_BRIDGE(CFAllocator, OXAllocator)

static const CFAllocatorContext *contextOf(CFAllocatorRef allocator) {
    return &((OXAllocator *)(allocator ?: kCFAllocatorSystemDefault))->context;
}

CFAllocatorRef CFAllocatorCreate(CFAllocatorRef allocator, CFAllocatorContext *context) {
    OXAllocator *created = [OXAllocator new];
    created->context = *context;
    if (context->retain)
        created->context.info = (void *)context->retain(context->info);
    return (CFAllocatorRef)created;
}

CFAllocatorRef CFAllocatorGetDefault(void) {
    return kCFAllocatorSystemDefault;
}

CFAllocatorRef CFGetAllocator(CFTypeRef object) {
    return kCFAllocatorSystemDefault;
}

void CFAllocatorGetContext(CFAllocatorRef allocator, CFAllocatorContext *context) {
    *context = *contextOf(allocator);
}

void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint) {
    const CFAllocatorContext *context = contextOf(allocator);
    return size > 0 && context->allocate ? context->allocate(size, hint, context->info) : NULL;
}

void *CFAllocatorReallocate(CFAllocatorRef allocator, void *memory, CFIndex size, CFOptionFlags hint) {
    if (!memory)
        return CFAllocatorAllocate(allocator, size, hint);
    if (size == 0) {
        CFAllocatorDeallocate(allocator, memory);
        return NULL;
    }
    const CFAllocatorContext *context = contextOf(allocator);
    return context->reallocate ? context->reallocate(memory, size, hint, context->info) : NULL;
}

void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory) {
    const CFAllocatorContext *context = contextOf(allocator);
    if (memory && context->deallocate)
        context->deallocate(memory, context->info);
}

CFIndex CFAllocatorGetPreferredSizeForSize(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint) {
    const CFAllocatorContext *context = contextOf(allocator);
    return context->preferredSize ? MAX(size, context->preferredSize(size, hint, context->info)) : size;
}
