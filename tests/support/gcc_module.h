// Object files of GCC's ABI made by hand, for hierarchies that no compiler would emit, or not soon.
#pragma once
#include "test.h"

struct class_record {
    struct class_record *isa;
    const char *superclass, *name;
    long version, info, instance_size;
    void *lists_and_spares[7];
};

struct symbols {
    long selector_count;
    void *selectors;
    unsigned short class_count, category_count;
    struct class_record *definitions[];
};

struct module {
    long version, size;
    const char *source_name;
    struct symbols *symbols;
};

void __objc_exec_class(struct module *);

enum { GCC_MODULE_VERSION = 8 };

// Loads `count` classes without members. Each row of `names` is a class and its superclass.
static inline void load_module(long version, int count, const char *names[][2]) {
    static struct module module;
    static struct class_record *records;
    records = calloc(2 * count, sizeof *records);
    struct symbols *symbols = calloc(1, sizeof *symbols + (count + 1) * sizeof(void *));
    symbols->class_count = count;
    for (int i = 0; i < count; i++) {
        struct class_record *class = &records[2 * i], *metaclass = class + 1;
        *class = (struct class_record){metaclass, names[i][1], names[i][0], 0, 1, sizeof(Class)};
        *metaclass = (struct class_record){NULL, names[i][1], names[i][0], 0, 2, sizeof *class};
        symbols->definitions[i] = class;
    }
    module = (struct module){version, sizeof module, "", symbols};
    __objc_exec_class(&module);
}
