// An invocation on the runtime's own calls. Base's is built on libffi, which has no unions or
// __int128, and it can neither call a block nor keep one.
#include "invocation.h"

@interface NSInvocation (BasePrivate)
- (BOOL)encodeWithDistantCoder:(NSCoder *)coder passPointers:(BOOL)passesPointers;
@end

// Places in `values`, which are one above the indexes of arguments.
enum { RESULT, TARGET, SELECTOR };

static Class blockClass;

static BOOL isBlock(id object) {
    Class cls = object_getClass(object);
    return cls && class_getSuperclass(cls) == blockClass;
}

@implementation OXInvocation {
    NSMethodSignature *signature;
    OXArgument *info;
    NSUInteger count;
    void **values;
    BOOL ownsArguments, ownsTarget;
    // On a Mac the whole register of a callee's result reaches the sender, though the signature's type be narrower.
    long resultRegister;
    BOOL hasResultRegister;
}

+ (void)initialize {
    blockClass = objc_lookUpClass("_NSBlock");
}

- (id)initWithMethodSignature:(NSMethodSignature *)given {
    if (!given) {
        [self release];
        return nil;
    }
    signature = [given retain];
    info = given.methodInfo;
    count = given.numberOfArguments + 1;
    // There is room for a target even if the signature has none.
    size_t places = MAX(count, TARGET + 1), start = (places * sizeof *values + 15) & ~15, size = start + 16;
    for (NSUInteger place = 0; place < count; place++)
        size += (info[place].size + 15) & ~15;
    values = NSZoneCalloc(NSDefaultMallocZone(), 1, size);
    for (NSUInteger place = 0; place < places; place++) {
        values[place] = (char *)values + start;
        start += place < count ? (info[place].size + 15) & ~15 : 0;
    }
    return self;
}

// Code for GNUstep expects the result to be owned. Code for a Mac may store there what is no object.
- (BOOL)ownsResult {
#ifdef OXOBJC_ABI_APPLE
    return ownsArguments;
#else
    return YES;
#endif
}

- (BOOL)owns:(NSUInteger)place {
    if (place == TARGET)
        return ownsTarget;
    char type = info[place].type[0];
    return place == RESULT ? type == _C_ID && self.ownsResult : ownsArguments && (type == _C_ID || type == _C_CHARPTR);
}

- (BOOL)holdsString:(NSUInteger)place {
    return place != TARGET && info[place].type[0] == _C_CHARPTR;
}

- (void)acquire:(NSUInteger)place {
    void **value = values[place];
    if (![self owns:place] || !*value)
        return;
    if ([self holdsString:place])
        *value = strdup(*value);
    else
        *value = isBlock(*value) ? [(id)*value copy] : [(id)*value retain];
}

- (void)relinquish:(void *)old from:(NSUInteger)place {
    if ([self holdsString:place])
        free(old);
    else
        [(id)old release];
}

- (void)store:(const void *)value at:(NSUInteger)place {
    void *old = [self owns:place] ? *(void **)values[place] : NULL;
    memmove(values[place], value, place < count ? info[place].size : sizeof(id));
    hasResultRegister &= place != RESULT;
    [self acquire:place];
    if (old)
        [self relinquish:old from:place];
}

- (void)dealloc {
    for (NSUInteger place = 0; values && place < MAX(count, TARGET + 1); place++) {
        if ([self owns:place])
            [self relinquish:*(void **)values[place] from:place];
    }
    if (values)
        NSZoneFree(NSDefaultMallocZone(), values);
    [signature release];
    [super dealloc];
}

- (NSUInteger)placeOf:(NSInteger)index {
    if (index < -1 || index >= (NSInteger)count - 1)
        [NSException raise:NSInvalidArgumentException
                    format:@"NSInvocation: index (%ld) out of bounds [-1, %ld]", (long)index, (long)count - 2];
    return index + 1;
}

- (void)getArgument:(void *)buffer atIndex:(NSInteger)index {
    NSUInteger place = [self placeOf:index];
    memcpy(buffer, values[place], info[place].size);
}

- (void)setArgument:(void *)buffer atIndex:(NSInteger)index {
    [self store:buffer at:[self placeOf:index]];
}

- (void)getReturnValue:(void *)buffer {
    [self getArgument:buffer atIndex:-1];
}

- (void)setReturnValue:(void *)buffer {
    [self store:buffer at:RESULT];
}

- (id)target {
    return *(id *)values[TARGET];
}

- (void)setTarget:(id)target {
    [self store:&target at:TARGET];
}

- (BOOL)hasSelector {
    return count > SELECTOR && info[SELECTOR].type[0] == _C_SEL && info[TARGET].type[1] != '?';
}

- (SEL)selector {
    return self.hasSelector ? *(SEL *)values[SELECTOR] : NULL;
}

- (void)setSelector:(SEL)selector {
    [self setArgument:&selector atIndex:1];
}

- (NSMethodSignature *)methodSignature {
    return signature;
}

- (BOOL)argumentsRetained {
    return ownsArguments;
}

- (BOOL)targetRetained {
    return ownsTarget;
}

- (void)retainArguments {
    [self retainArgumentsIncludingTarget:YES];
}

- (void)retainArgumentsIncludingTarget:(BOOL)includesTarget {
    if (includesTarget && !ownsTarget) {
        ownsTarget = YES;
        [self acquire:TARGET];
    }
    if (!ownsArguments) {
        BOOL ownedResult = self.ownsResult;
        ownsArguments = YES;
        if (!ownedResult)
            [self acquire:RESULT];
        for (NSUInteger place = TARGET + 1; place < count; place++)
            [self acquire:place];
    }
}

- (IMP)implementation {
    id target = self.target;
    if (!self.hasSelector && isBlock(target))
        return ((struct { Class isa; int flags, reserved; IMP invoke; } *)target)->invoke;
    SEL selector = self.selector;
    if (!selector)
        [NSException raise:NSInvalidArgumentException format:@"%@ has no selector", self];
    Class cls = object_getClass(target);
    if ([self sendsToSuper])
        return class_getMethodImplementation(class_getSuperclass(cls), selector);
#ifndef OXOBJC_ABI_APPLE
    // A receiver that forwards may rely on the selector to bring its types.
    if (!GSTypesFromSelector(selector) && !class_respondsToSelector(cls, selector))
        self.selector = GSSelectorFromNameAndTypes(sel_getName(selector), signature.methodType);
#endif
    return objc_msg_lookup(target, self.selector);
}

// With no code to call, the result is zero.
- (void)invokeUsingIMP:(IMP)code {
    NSMutableData *large = info[RESULT].size > 64 ? [NSMutableData dataWithLength:info[RESULT].size] : nil;
    long double small[4] = {};
    void *call[count];
    memcpy(call, values, sizeof call);
    call[RESULT] = large ? large.mutableBytes : small;
    BOOL isNarrow = info[RESULT].size > 0 && strchr("cCsSiIB", signature.methodType[0]);
    char widened[isNarrow ? strlen(signature.methodType) + 1 : 1];
    if (isNarrow)
        *strcpy(widened, signature.methodType) = _C_LNG_LNG;
    // The callee may let go of the invocation, as a timer's target does when it stops the timer.
    [self retain];
    @try {
        if (code)
            oxobjc_call(code, isNarrow ? widened : signature.methodType, call);
        [self store:call[RESULT] at:RESULT];
        memcpy(&resultRegister, small, sizeof resultRegister);
        hasResultRegister = isNarrow;
    } @finally {
        [self release];
    }
}

- (void)invoke {
    [self invokeUsingIMP:self.target ? self.implementation : NULL];
}

- (void)invokeWithTarget:(id)target {
    self.target = target;
    [self invoke];
}

- (void)takeArgumentsOf:(oxobjc_message_t)message {
    oxobjc_getArguments(message, signature.methodType, values);
}

- (void)answer:(oxobjc_message_t)message {
    if (hasResultRegister)
        oxobjc_setResult(message, "q@:", (void *[]){&resultRegister});
    else
        oxobjc_setResult(message, signature.methodType, values);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<NSInvocation %p selector: %s target: %s>", self,
                                      self.selector ? sel_getName(self.selector) : "nil",
                                      object_getClassName(self.target)];
}

// Distributed objects' format is Base's business, so one of Base's own invocations writes it.
- (BOOL)encodeWithDistantCoder:(NSCoder *)coder passPointers:(BOOL)passesPointers {
    NSInvocation *bases = [objc_lookUpClass("GSFFIInvocation") alloc];
    bases = [[bases initWithMethodSignature:signature] autorelease];
    for (NSUInteger place = TARGET; place < count; place++)
        [bases setArgument:values[place] atIndex:place - 1];
    return [bases encodeWithDistantCoder:coder passPointers:passesPointers];
}

- (Class)classForCoder {
    return [NSInvocation class];
}

- (void)encodeWithCoder:(NSCoder *)coder {
    const char *types = signature.methodType;
    [coder encodeValueOfObjCType:@encode(char *) at:&types];
    for (NSUInteger place = TARGET; place < count; place++)
        [coder encodeValueOfObjCType:info[place].type at:values[place]];
    if (info[RESULT].size > 0) {
        [coder encodeValueOfObjCType:@encode(BOOL) at:&(BOOL){YES}];
        [coder encodeValueOfObjCType:info[RESULT].type at:values[RESULT]];
    }
}

// A coder hands over what it decodes, so the invocation owns it all.
- (id)initWithCoder:(NSCoder *)coder {
    char *types;
    [coder decodeValueOfObjCType:@encode(char *) at:&types];
    self = [self initWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:types]];
    NSZoneFree(NSDefaultMallocZone(), types);
    if (!self)
        return nil;
    ownsArguments = ownsTarget = YES;
    for (NSUInteger place = TARGET; place < count; place++)
        [coder decodeValueOfObjCType:info[place].type at:values[place]];
    BOOL hasResult = NO;
    if (info[RESULT].size > 0)
        [coder decodeValueOfObjCType:@encode(BOOL) at:&hasResult];
    if (hasResult)
        [coder decodeValueOfObjCType:info[RESULT].type at:values[RESULT]];
    return self;
}

@end

@implementation NSInvocation (OXConcreteClass)

+ (id)allocWithZone:(NSZone *)zone {
    return NSAllocateObject(self == [NSInvocation class] ? [OXInvocation class] : self, 0, zone);
}

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature {
    if (!signature)
        [NSException raise:NSInvalidArgumentException format:@"an invocation's signature cannot be nil"];
    return [[[OXInvocation alloc] initWithMethodSignature:signature] autorelease];
}

// An archive that was made without the overlay names Base's concrete class.
- (id)initWithCoder:(NSCoder *)coder {
    [self release];
    return [[OXInvocation alloc] initWithCoder:coder];
}

@end
