#include "kit.h"
#include <stdarg.h>

void checkFailed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: wrong answer: %s\n", file, line, condition);
    exit(1);
}

#if !ABI_APPLE
Class object_getClass(id);
Class class_getSuperclass(Class);
unsigned char class_respondsToSelector(Class, SEL);

@implementation Root (Basics)
+ (instancetype)new { return [[self alloc] init]; }
- (Class)class { return object_getClass(self); }
- (unsigned long)hash { return (unsigned long)self; }
- (bool)isEqual:(id)other { return self == other; }
- (bool)respondsToSelector:(SEL)selector { return class_respondsToSelector(object_getClass(self), selector); }
- (id)copy { abort(); }

- (bool)isKindOfClass:(Class)wanted {
    for (Class cls = object_getClass(self); cls; cls = class_getSuperclass(cls))
        if (cls == wanted)
            return true;
    return false;
}
@end
#endif

@implementation Number
+ (instancetype)numberWithValue:(long)value { return [[self alloc] initWithValue:value]; }

- (instancetype)initWithValue:(long)value {
    if ((self = [super init]))
        _value = value;
    return self;
}

- (unsigned long)hash { return _value; }
- (bool)isEqual:(Number *)other { return [other isKindOfClass:[Number class]] && other.value == _value; }
- (int)compare:(Number *)other { return (_value > other.value) - (_value < other.value); }
@end

@interface Text () {
  @protected
    char *_storage;
    long _length;
}
@end

@implementation Text
+ (instancetype)textWithBytes:(const char *)bytes length:(long)length {
    Text *text = [self new];
    text->_storage = strndup(bytes, length);
    text->_length = length;
    return text;
}

+ (instancetype)textWithFormat:(const char *)format, ... {
    char buffer[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, sizeof buffer, format, arguments);
    va_end(arguments);
    CHECK(length < sizeof buffer);
    return [self textWithBytes:buffer length:length];
}

- (void)dealloc { free(_storage); }
- (const char *)bytes { return _storage ?: ""; }
- (char)characterAtIndex:(long)index { return index < _length ? _storage[index] : 0; }
- (Text *)textFrom:(long)start to:(long)end { return [Text textWithBytes:_storage + start length:end - start]; }
- (int)compare:(Text *)other { return strcmp(self.bytes, other.bytes); }
- (id)copy { return self; }
- (id)copyWithZone:(void *)zone { return [self copy]; }

- (bool)isEqual:(Text *)other {
    return self == other || ([other isKindOfClass:[Text class]] && [self compare:other] == 0);
}

- (unsigned long)hash {
    unsigned long hash = 5381;
    for (long i = 0; i < _length; i++)
        hash = hash * 33 + _storage[i];
    return hash;
}
@end

@implementation MutableText {
    long _capacity;
}

- (void)appendBytes:(const char *)bytes length:(long)length {
    if (_length + length >= _capacity)
        _storage = realloc(_storage, _capacity = 2 * (_length + length) + 16);
    memcpy(_storage + _length, bytes, length);
    _storage[_length += length] = 0;
}

- (void)appendCharacter:(char)character { [self appendBytes:&character length:1]; }
- (void)appendText:(Text *)text { [self appendBytes:text.bytes length:text.length]; }
- (id)copy { return [Text textWithBytes:self.bytes length:_length]; }
@end
