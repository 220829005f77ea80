/* The root class and the string literal class that are built in for Apple-ABI code. */
#ifndef OXOBJC_NSOBJECT_H
#define OXOBJC_NSOBJECT_H

#include "NSObjCRuntime.h"

/* A class is declared once, so a program that has a Foundation must get that one's. */
#if defined(__OBJC__) && (defined(OXOBJC_FOUNDATION) || defined(__NSObjCRuntime_h_GNUSTEP_BASE_INCLUDE))
#  import <Foundation/NSObject.h>
#  import <Foundation/NSString.h>
#endif

OXOBJC_BEGIN_ABI_NAMES

#if defined(__NSObject_h_GNUSTEP_BASE_INCLUDE)
/* Foundation has declared its own. */
#elif defined(__OBJC__) && !defined(OXOBJC_ABI_APPLE)
#  error "<objc/NSObject.h> needs the Apple ABI; import <Foundation/Foundation.h> or <objc/Object.h>"
#elif defined(__OBJC__)

/* Ivars are declared so that subclasses get constant offsets. */
#  pragma clang diagnostic ignored "-Wobjc-interface-ivars"

struct _NSZone;

/** What every object can be asked. */
@protocol NSObject

/** Whether the two are the same object, unless a subclass knows better. */
- (BOOL)isEqual:(id)other;
/** A number that equal objects share. */
@property (readonly) NSUInteger hash;

- (instancetype)self;
- (Class)class;
@property (readonly) Class superclass;
/** Whether the receiver is an instance of `cls` or of a subclass. */
- (BOOL)isKindOfClass:(Class)cls;
/** Whether the receiver is an instance of `cls` itself. */
- (BOOL)isMemberOfClass:(Class)cls;
/** Whether the receiver's class or a superclass adopts the protocol. */
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;
/** Whether the receiver stands in for another object. */
- (BOOL)isProxy;

/** Sends a message whose arguments and result are objects. */
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)argument;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
/** NULL: there are no zones. */
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

/* A root class with no strings of its own need not have these. */
@optional
@property (readonly) id description;
@property (readonly) id debugDescription;

@end

OBJC_ROOT_CLASS OBJC_VISIBLE
@interface NSObject <NSObject> {
    Class isa;
}

/** Called once for each class and category that defines it, when its image is loaded. */
+ (void)load;
/** Sent once to each class before its first message, superclass first. */
+ (void)initialize;

/** A zeroed instance, to be sent an init method. */
+ (instancetype)alloc;
/** What +alloc sends. The zone is ignored. */
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
/** +alloc, then -init. */
+ (instancetype)new;
#if defined(NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER) && \
    NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
- (instancetype)init __attribute__((objc_designated_initializer));
#else
- (instancetype)init;
#endif
/** Sent by the last release. It destroys the ivars and frees the object. */
- (void)dealloc;

/** Sends -copyWithZone:, which a subclass must supply. */
- (id)copy;
/** Sends -mutableCopyWithZone:, which a subclass must supply. */
- (id)mutableCopy;
/** A class is its own copy. */
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
/** "<Class: address>", or a class's name, as an object that answers as a string literal does. */
@property (readonly) id description;
+ (id)description;
/** Sends -description. */
@property (readonly) id debugDescription;
+ (id)debugDescription;
/** Whether the receiver is `cls` or inherits from it. */
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
/** The code that a message would run. */
- (IMP)methodForSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;

/** The first chance for a message with no method: add one and return YES. */
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
/** The second chance: return another object to take the message. */
- (id)forwardingTargetForSelector:(SEL)selector;
/** Ends the process, naming the class and the selector. */
- (void)doesNotRecognizeSelector:(SEL)selector;

/** Override to return NO if instances must not be referred to weakly. */
- (BOOL)allowsWeakReference;
/** Retains for a weak load, or returns NO if it is too late. Override it along with -retain. */
- (BOOL)retainWeakReference;

@end

/** The class of @"literals". They live for ever, and are equal when their bytes are. */
OBJC_VISIBLE
@interface NSConstantString : NSObject {
    const char *_bytes;
    unsigned int _length;
}

/** The text, ending in a zero byte. */
@property (readonly) const char *UTF8String;
/** The length of the text in UTF-16 units, as a Foundation would count it. */
@property (readonly) NSUInteger length;

@end

#endif

OXOBJC_END_ABI_NAMES

#endif
