// Types that cover each way in which a value can travel, with a sample of each.
#pragma once

typedef struct { char a, b, c; } Bytes;
typedef struct { float x, y, z; } Floats;
typedef struct { double d; int i; } Mixed;
typedef struct { int i; float f; double d; } Shared;
typedef struct { double d[4]; } Doubles;
typedef struct { long l[40]; } Large;
typedef struct { long double d; } Extended;
typedef struct { __int128 wide; } Wide;
typedef union { float f[2]; int i; } Either;
typedef union { double d; float f; } Reals;

// Each is a name, a type, a sample and how to tell that `v` is the sample.
#define EACH_TYPE(X)                                                                   \
    X(schar, signed char, -7, v == -7)                                                 \
    X(ushort, unsigned short, 65000, v == 65000)                                       \
    X(flag, _Bool, 1, v)                                                               \
    X(single, float, 1.5f, v == 1.5f)                                                  \
    X(extended, long double, 1 / 3.0L, v == 1 / 3.0L)                                  \
    X(int128, __int128, (__int128)5 << 64 | 9, v == ((__int128)5 << 64 | 9))           \
    X(complexf, _Complex float, 1 + 2.0fi, v == 1 + 2.0fi)                             \
    X(complexd, _Complex double, 1 + 2.0i, v == 1 + 2.0i)                              \
    X(complexl, _Complex long double, 1 + 2.0Li, v == 1 + 2.0Li)                       \
    X(bytes, Bytes, ((Bytes){1, 2, 3}), v.a == 1 && v.c == 3)                          \
    X(floats, Floats, ((Floats){1, 2, 3}), v.x == 1 && v.y == 2 && v.z == 3)           \
    X(mixed, Mixed, ((Mixed){1, 2}), v.d == 1 && v.i == 2)                             \
    X(shared, Shared, ((Shared){1, 2, 3}), v.i == 1 && v.f == 2 && v.d == 3)           \
    X(doubles, Doubles, ((Doubles){{1, 2, 3, 4}}), v.d[0] == 1 && v.d[3] == 4)         \
    X(large, Large, ((Large){{1, [39] = 2}}), v.l[0] == 1 && v.l[39] == 2)             \
    X(boxed, Extended, ((Extended){1 / 3.0L}), v.d == 1 / 3.0L)                        \
    X(wide, Wide, ((Wide){(__int128)5 << 64 | 9}), v.wide == ((__int128)5 << 64 | 9))  \
    X(either, Either, ((Either){{1, 2}}), v.f[0] == 1 && v.f[1] == 2)                  \
    X(reals, Reals, ((Reals){2.5}), v.d == 2.5)

// The value comes first, and again once nearly all the registers are taken.
#define DECLARE_ECHO(name, Type)                                                                       \
    -(Type)name:(Type)first :(int)a :(int)b :(double)c :(double)d :(double)e :(double)f :(double)g     \
               :(Type)middle :(int)h :(Type)last :(short)i

#define DEFINE_ECHO(name, Type, sample, is_sample)                                             \
    DECLARE_ECHO(name, Type) {                                                                 \
        Type all[] = {first, middle, last};                                                    \
        for (int index = 0; index < 3; index++) {                                              \
            Type v = all[index];                                                               \
            CHECK(is_sample);                                                                  \
        }                                                                                      \
        CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 && i == -9); \
        return last;                                                                           \
    }

// For a function in which `relay` forwards to an Echo.
#define CHECK_ECHO(name, Type, sample, is_sample)                                  \
    {                                                                              \
        Type v = [relay name:sample :1 :2 :3 :4 :5 :6 :7 :sample :8 :sample :-9];  \
        CHECK(is_sample);                                                          \
    }

@interface Echo : Root
@end

@implementation Echo
EACH_TYPE(DEFINE_ECHO)
@end
