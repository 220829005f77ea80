// Performs the script in the named file, printing each line with the runtime's answer.
//
// A line is a verb, a class (with `+` in front for its metaclass), a name and a number.
//! needs: counted
#include "protocols.h"

typedef int (*Answer)(id, SEL);

#define ANSWER(n) static int answer##n(id self, SEL selector) { return n; }
ANSWER(0) ANSWER(1) ANSWER(2) ANSWER(3) ANSWER(4) ANSWER(5) ANSWER(6) ANSWER(7)
static const Answer answers[] = {answer0, answer1, answer2, answer3, answer4, answer5, answer6, answer7};

static Class class_named(const char *name) {
    if (*name == '+')
        return object_getClass((id)class_named(name + 1));
    return strcmp(name, "C0") == 0 ? [Root class] : objc_lookUpClass(name);
}

static int call(IMP method) { return method ? ((Answer)(void *)method)(nil, NULL) : -1; }

static int send(const char *class_name, SEL selector) {
    int is_instance = *class_name != '+';
    id receiver = is_instance ? class_createInstance(class_named(class_name), 0) : (id)class_named(class_name + 1);
#if HAS_GNU
    int answer = ((Answer)(void *)objc_msg_lookup(receiver, selector))(receiver, selector);
#else
    int answer = ((Answer)(void *)objc_msgSend)(receiver, selector);
#endif
    if (is_instance)
        object_dispose(receiver);
    return answer;
}

// The answers of the class's own methods with this name, the hidden ones too, added up.
static int sum_of_own_methods(Class class, const char *name) {
    unsigned count;
    int sum = 0;
    Method *methods = class_copyMethodList(class, &count);
    for (unsigned i = 0; i < count; i++)
        if (strcmp(sel_getName(method_getName(methods[i])), name) == 0)
            sum += call(method_getImplementation(methods[i]));
    free(methods);
    return sum;
}

static int perform(const char *verb, const char *class_name, const char *name, int number) {
#define ON(word) if (strcmp(verb, word) == 0)
    ON("open") return load_plugin(name) != NULL;
    ON("send") return send(class_name, sel_registerName(name));

    Protocol *protocols[] = {@protocol(P0), @protocol(P1), @protocol(P2), @protocol(P3)};
    Class class = class_named(class_name);
    SEL selector = sel_registerName(name);
    IMP given = (IMP)(void *)answers[number % 8];
    ON("exists") return class != Nil;
    ON("inherits") return class_getSuperclass(class) == class_named(name);
    ON("responds") return class_respondsToSelector(class, selector);
    ON("find") return call(method_getImplementation(class_getInstanceMethod(class, selector)));
    ON("list") return sum_of_own_methods(class, name);
    ON("ivar") return class_getInstanceVariable(class, name) != NULL;
    ON("add") return class_addMethod(class, selector, given, "i16@0:8");
    ON("replace") return call(class_replaceMethod(class, selector, given, "i16@0:8"));
    ON("set") return call(method_setImplementation(class_getInstanceMethod(class, selector), given));
    ON("conforms") {
        while (class && !class_conformsToProtocol(class, protocols[number]))
            class = class_getSuperclass(class);
        return class != Nil;
    }
    ON("adopt") {
        class_addProtocol(class, protocols[number]);
        return class_conformsToProtocol(class, protocols[number]);
    }
    ON("exchange") {
        Method other = class_getInstanceMethod(class, sel_registerName("s0"));
        method_exchangeImplementations(class_getInstanceMethod(class, selector), other);
        return call(method_getImplementation(other));
    }
    ON("make") {
        Class made = objc_allocateClassPair(class, name, 0);
        CHECK(class_addIvar(made, name, sizeof(int), 2, "i"));
        objc_registerClassPair(made);
        return 1;
    }
    ON("dispose") {
        objc_disposeClassPair(class);
        return class_named(class_name) == Nil;
    }
    FAIL("%s is not a verb", verb);
}

int main(int count, char **arguments) {
    FILE *script = fopen(arguments[1], "r");
    char verb[16], class_name[16], name[16];
    int number;
    while (fscanf(script, "%15s %15s %15s %d", verb, class_name, name, &number) == 4)
        say("%s %s %s %d: %d", verb, class_name, name, number, perform(verb, class_name, name, number));
    return fclose(script);
}
