/* Enumerations, and the annotations that name a version of Apple's systems, which mean nothing here. */
#ifndef OXOBJC_CFAVAILABILITY_H
#define OXOBJC_CFAVAILABILITY_H

#define CF_AVAILABLE(...)
#define CF_AVAILABLE_MAC(...)
#define CF_AVAILABLE_IOS(...)
#define CF_DEPRECATED(...)
#define CF_DEPRECATED_MAC(...)
#define CF_DEPRECATED_IOS(...)
#define CF_ENUM_AVAILABLE(...)
#define CF_ENUM_AVAILABLE_MAC(...)
#define CF_ENUM_AVAILABLE_IOS(...)
#define CF_ENUM_DEPRECATED(...)
#define CF_ENUM_DEPRECATED_MAC(...)
#define CF_ENUM_DEPRECATED_IOS(...)

#define CF_SWIFT_NAME(...)
#define CF_SWIFT_UNAVAILABLE(...)
#define CF_REFINED_FOR_SWIFT
#define CF_STRING_ENUM
#define CF_EXTENSIBLE_STRING_ENUM
#define CF_TYPED_ENUM
#define CF_TYPED_EXTENSIBLE_ENUM

/* Each follows `typedef`. C++ cannot declare an enumeration there, so a spare name takes the keyword. */
#if defined(__cplusplus)
#  define OXOBJC_NAMED_ENUM(Type, Name) Type OXOBJC_##Name##_Base; enum Name : Type
#elif defined(__OBJC__)
#  define OXOBJC_NAMED_ENUM(Type, Name) enum Name : Type Name; enum Name : Type
#else
#  define OXOBJC_NAMED_ENUM(Type, Name) Type Name; OXOBJC_UNNAMED_ENUM(Type)
#endif
#if defined(__cplusplus) || defined(__clang__)
#  define OXOBJC_UNNAMED_ENUM(Type) enum : Type
#else
#  define OXOBJC_UNNAMED_ENUM(Type) enum
#endif
#define OXOBJC_THIRD(first, second, third, ...) third

#define CF_ENUM(...) OXOBJC_THIRD(__VA_ARGS__, OXOBJC_NAMED_ENUM, OXOBJC_UNNAMED_ENUM, )(__VA_ARGS__)
#define CF_CLOSED_ENUM(Type, Name) CF_ENUM(Type, Name)

/* In C++, `|` would not give an enumeration back. */
#ifdef __cplusplus
#  define CF_OPTIONS(Type, Name) Type Name; enum : Type
#else
#  define CF_OPTIONS(Type, Name) CF_ENUM(Type, Name)
#endif

#endif
