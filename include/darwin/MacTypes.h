/* The Mac's names for plain C types. */
#ifndef OXOBJC_MAC_TYPES_H
#define OXOBJC_MAC_TYPES_H
#pragma GCC system_header

#include <AvailabilityMacros.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef unsigned char UInt8;
typedef signed char SInt8;
typedef unsigned short UInt16;
typedef signed short SInt16;
typedef unsigned int UInt32;
typedef signed int SInt32;
typedef unsigned long long UInt64;
typedef signed long long SInt64;
typedef float Float32;
typedef double Float64;

typedef unsigned char Boolean;
typedef UInt8 Byte;
typedef SInt8 SignedByte;
typedef UInt8 *BytePtr;
typedef char *Ptr;
typedef unsigned long ByteCount;
typedef unsigned long ByteOffset;
typedef unsigned long ItemCount;
typedef UInt32 OptionBits;
typedef UInt32 FourCharCode;
typedef FourCharCode OSType;

typedef SInt16 OSErr;
typedef SInt32 OSStatus;
enum { noErr = 0, kNilOptions = 0 };

typedef UInt8 UTF8Char;
typedef UInt16 UTF16Char;
typedef UInt16 UniChar;
typedef unsigned long UniCharCount;
typedef UInt32 UnicodeScalarValue;
/* GNUstep makes this a macro, unless it is one already. */
#undef UTF32Char
#define UTF32Char UTF32Char
typedef UInt32 UTF32Char;

/** Strings that start with their length. */
typedef unsigned char Str255[256];
typedef unsigned char *StringPtr;
typedef const unsigned char *ConstStringPtr;
typedef const unsigned char *ConstStr255Param;

#ifndef TRUE
#  define TRUE 1
#endif
#ifndef FALSE
#  define FALSE 0
#endif

#endif
