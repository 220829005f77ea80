// What reflection remembers follows every change, even while another thread keeps asking.
#include <pthread.h>
#include "test.h"

enum { COUNT = 300 };
static char names[COUNT][16];
static Class made;
static int is_done;

static void nothing(id self, SEL selector) {}

static unsigned count_of(void *list, unsigned *count) {
    CHECK(*count ? ((void **)list)[*count - 1] && !((void **)list)[*count] : !list);
    free(list);
    return *count;
}

// Whatever a list has can be found by its name.
static void *keep_asking(void *unused) {
    unsigned count;
    do {
        Ivar *ivars = class_copyIvarList(made, &count);
        for (unsigned i = 0; i < count; i++)
            CHECK_STRING(ivar_getName(ivars[i]), names[i]);
        CHECK(!count || class_getInstanceVariable(made, names[count - 1]) == ivars[count - 1]);
        free(ivars);
        objc_property_t *properties = class_copyPropertyList(made, &count);
        CHECK(!count || class_getProperty(made, names[count - 1]) == properties[0]);
        free(properties);
        Method *methods = class_copyMethodList(made, &count);
        for (unsigned i = 0; i < count; i++)
            CHECK_STRING(sel_getName(method_getName(methods[i])), names[count - 1 - i]);
        free(methods);
    } while (!__atomic_load_n(&is_done, __ATOMIC_ACQUIRE));
    return NULL;
}

static void growing_class(void) {
    made = objc_allocateClassPair([Root class], "Growing", 0);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, keep_asking, NULL));
    for (unsigned i = 0, count; i < COUNT; i++) {
        CHECK(!class_getInstanceVariable(made, names[i]) && !class_getProperty(made, names[i]));
        CHECK(class_addIvar(made, names[i], 8, 3, "q"));
        CHECK(class_addProperty(made, names[i], &(objc_property_attribute_t){"T", "q"}, 1));
        CHECK(class_addMethod(made, sel_registerName(names[i]), (IMP)(void *)nothing, "v16@0:8"));
        CHECK(!objc_getProtocol(names[i]));
        Protocol *protocol = objc_allocateProtocol(names[i]);
        objc_registerProtocol(protocol);
        CHECK(class_addProtocol(made, objc_getProtocol(names[i])));

        CHECK_STRING(ivar_getName(class_getInstanceVariable(made, names[i / 2])), names[i / 2]);
        CHECK_STRING(property_getName(class_getProperty(made, names[i / 2])), names[i / 2]);
        CHECK_EQUAL(count_of(class_copyIvarList(made, &count), &count), i + 1);
        CHECK_EQUAL(count_of(class_copyPropertyList(made, &count), &count), i + 1);
        CHECK_EQUAL(count_of(class_copyMethodList(made, &count), &count), i + 1);
        CHECK_EQUAL(count_of(class_copyProtocolList(made, &count), &count), i + 1);
    }
    __atomic_store_n(&is_done, 1, __ATOMIC_RELEASE);
    pthread_join(thread, NULL);
    objc_registerClassPair(made);
}

static void replaced_attributes(void) {
    objc_property_t property = class_getProperty(made, names[0]);
    for (int i = 0; i < 4; i++) {
        objc_property_attribute_t attributes[] = {{"T", i % 2 ? "i" : "d"}, {"NN", "x"}, {"N", ""}};
        class_replaceProperty(made, names[0], attributes, 3);
        for (int which = 0; which < 3; which++) {
            char *value = property_copyAttributeValue(property, attributes[which].name);
            CHECK_STRING(value, attributes[which].value);
            free(value);
        }
        CHECK(!property_copyAttributeValue(property, "") && !property_copyAttributeValue(property, "Ti"));
    }
}

// More names than are remembered, each of which means two classes in turn.
static void reused_names(void) {
    int before = objc_getClassList(NULL, 0);
    for (int i = 0; i < 8000; i++) {
        char name[32];
        snprintf(name, sizeof name, "Reused%d", i / 2);
        Class class = objc_allocateClassPair([Root class], name, i % 2 * 1000);
        CHECK(!objc_lookUpClass(name));
        objc_registerClassPair(class);
        CHECK(objc_lookUpClass(name) == class && objc_lookUpClass(name) == class);
        CHECK(i % 100 || objc_getClassList(NULL, 0) == before + 1);
        objc_disposeClassPair(class);
        CHECK(i % 100 || objc_getClassList(NULL, 0) == before);
        CHECK(!objc_lookUpClass(name));
    }
}

// A chain that outgrows what is remembered of one protocol, asked about before and after each step.
static void protocol_chain(void) {
    Protocol *first = NULL, *previous = NULL;
    for (int i = 0; i < 100; i++) {
        char name[32];
        snprintf(name, sizeof name, "Link%d", i);
        Protocol *link = objc_allocateProtocol(name);
        CHECK(!first || !protocol_conformsToProtocol(link, first));
        if (previous)
            protocol_addProtocol(link, previous);
        SEL selector = sel_registerName(names[i]);
        CHECK(!protocol_getMethodDescription(link, selector, YES, YES).name);
        protocol_addMethodDescription(link, selector, "v16@0:8", YES, YES);
        objc_registerProtocol(link);
        first = first ? first : link;
        CHECK(protocol_conformsToProtocol(link, first));
        CHECK(!previous || !protocol_conformsToProtocol(previous, link));
        CHECK(protocol_getMethodDescription(link, selector, YES, YES).name);
        CHECK(protocol_getMethodDescription(link, sel_registerName(names[0]), YES, YES).name);
        previous = link;
    }
}

int main(void) {
    for (int i = 0; i < COUNT; i++)
        snprintf(names[i], sizeof names[i], "member%d", i);
    growing_class();
    replaced_attributes();
    reused_names();
    protocol_chain();
}
