// Ivars, methods, properties, selectors and type encodings.
#include "calls.h"

static Ivar ivar;
static Method method;
static Property property;
static SEL selector;

static void findMembers(id *objects) {
    findSubjects(objects);
    selector = @selector(boxAt:named:scale:);
    CHECK(ivar = class_getInstanceVariable([Shape class], "content"));
    CHECK(method = class_getInstanceMethod(small, selector));
    CHECK(property = class_getProperty(small, "owner"));
}

static const char *smallIvars[] = {"identifier", "title", "_owner", "_box"};
static const char *largeIvars[] = {"_first3", "_second12", "_first21", "_second30"};
static const char *smallProperties[] = {"identifier", "title", "owner", "box"};
static const char *largeProperties[] = {"first3", "second12", "first21", "second30"};

REPEAT(ivarOfSmall, CHECK(class_getInstanceVariable(small, smallIvars[i % 4])))
REPEAT(ivarOfLarge, CHECK(class_getInstanceVariable(large, largeIvars[i % 4])))
REPEAT(inheritedIvar, CHECK(class_getInstanceVariable(deep, smallIvars[i % 4])))
REPEAT(absentIvar, CHECK(!class_getInstanceVariable(small, "_absent")))
COPY_LIST(ivarsOfSmall, 4, class_copyIvarList, small)
COPY_LIST(ivarsOfLarge, 64, class_copyIvarList, large)
REPEAT(describeIvar, CHECK(ivar_getName(ivar) && ivar_getTypeEncoding(ivar) && ivar_getOffset(ivar)))
REPEAT(readByName, void *value; CHECK(object_getInstanceVariable(NTH(i), "content", &value)))
REPEAT(ivarLayout, class_getIvarLayout(small))
REPEAT(setAndGetIvar, object_setIvar(NTH(i), ivar, nil); CHECK(!object_getIvar(NTH(i), ivar)))

REPEAT(classMethod, CHECK(class_getClassMethod(deep, @selector(kind))))
REPEAT(implementation, CHECK(class_getMethodImplementation(deep, selector)))
COPY_LIST(methodsOfSmall, 9, class_copyMethodList, small)
COPY_LIST(methodsOfLarge, 128, class_copyMethodList, large)
REPEAT(methodName, CHECK(method_getName(method)))
REPEAT(describeMethod, CHECK(method_getImplementation(method) && method_getTypeEncoding(method)))
REPEAT(argumentCount, CHECK(method_getNumberOfArguments(method) == 5))
REPEAT(copyReturnType, char *type = method_copyReturnType(method); CHECK(*type == '{'); free(type))
REPEAT(copyArgumentType, char *type = method_copyArgumentType(method, 4); CHECK(*type == 'd'); free(type))
REPEAT(returnType, char type[32]; method_getReturnType(method, type, 32); CHECK(*type == '{'))
REPEAT(argumentType, char type[32]; method_getArgumentType(method, 4, type, 32); CHECK(*type == 'd'))

REPEAT(propertyOfSmall, CHECK(class_getProperty(small, smallProperties[i % 4])))
REPEAT(propertyOfLarge, CHECK(class_getProperty(large, largeProperties[i % 4])))
COPY_LIST(propertiesOfSmall, 4, class_copyPropertyList, small)
COPY_LIST(propertiesOfLarge, 64, class_copyPropertyList, large)
REPEAT(replaceProperty, class_replaceProperty(large, "first3", &(Attribute){"T", i % 2 ? "q" : "Q"}, 1))
REPEAT(describeProperty, CHECK(property_getName(property) && property_getAttributes(property)))
REPEAT(attributeValue, char *value = property_copyAttributeValue(property, i % 2 ? "T" : "V");
       CHECK(value); free(value))
REPEAT(attributeList, unsigned found; free(property_copyAttributeList(property, &found)); CHECK(found >= 3))

REPEAT(selectorName, CHECK(sel_getName(selector)))
REPEAT(selectorsEqual, CHECK(sel_isEqual(selector, i % 2 ? selector : @selector(kind)) == i % 2))

static char freshName[] = "freshSelector0000000";

REPEAT(registerNewSelectors, CHECK(sel_registerName(nextName(freshName, sizeof freshName))))
REPEAT(registerTyped, CHECK(sel_registerTypedName_np("setTitle:", "v24@0:8@16")))

static const char *scalars[] = {"q", "@", "d", "^v"};
static const char record[] = "{Rect={Point=dd}{Size=dd}}";

static int countTypes(const char *types) {
    int count = 0;
    for (; *types; count++)
        types = objc_skip_argspec(types);
    return count;
}

REPEAT(sizeOfScalar, CHECK(objc_sizeof_type(scalars[i % 4]) == 8))
REPEAT(sizeOfRecord, CHECK(objc_sizeof_type(record) == 32))
REPEAT(alignmentOfRecord, CHECK(objc_alignof_type(record) == 8))
REPEAT(skipQualifiers, CHECK(*objc_skip_type_qualifiers(i % 2 ? "r*16" : "*16") == '*'))
REPEAT(skipRecord, CHECK(!*objc_skip_typespec(record)))
REPEAT(walkSignature, CHECK(countTypes("v40@0:8@16q24^v32") == 6))

const Row memberRows[] = {
    ALONE_AND_CONTENDED("class_getInstanceVariable_small", ivarOfSmall, findMembers),
    {"class_getInstanceVariable_large", ivarOfLarge, findMembers},
    {"class_getInstanceVariable_deep", inheritedIvar, findMembers},
    {"class_getInstanceVariable_absent", absentIvar, findMembers},
    ALONE_AND_CONTENDED("class_copyIvarList_small", ivarsOfSmall, findMembers),
    {"class_copyIvarList_large", ivarsOfLarge, findMembers},
    {"ivar_getters", describeIvar, findMembers},
    {"object_getInstanceVariable", readByName},
    {"class_getIvarLayout", ivarLayout, findMembers},
    {"object_setIvar_getIvar", setAndGetIvar, findMembers},
    {"class_getClassMethod", classMethod, findMembers},
    ALONE_AND_CONTENDED("class_getMethodImplementation", implementation, findMembers),
    ALONE_AND_CONTENDED("class_copyMethodList_small", methodsOfSmall, findMembers),
    {"class_copyMethodList_large", methodsOfLarge, findMembers},
    ALONE_AND_CONTENDED("method_getName", methodName, findMembers),
    {"method_getters", describeMethod, findMembers},
    {"method_getNumberOfArguments", argumentCount, findMembers},
    {"method_copyReturnType", copyReturnType, findMembers},
    {"method_copyArgumentType", copyArgumentType, findMembers},
    {"method_getReturnType", returnType, findMembers},
    {"method_getArgumentType", argumentType, findMembers},
    ALONE_AND_CONTENDED("class_getProperty_small", propertyOfSmall, findMembers),
    {"class_getProperty_large", propertyOfLarge, findMembers},
    ALONE_AND_CONTENDED("class_copyPropertyList_small", propertiesOfSmall, findMembers),
    {"class_copyPropertyList_large", propertiesOfLarge, findMembers},
    {"class_replaceProperty", replaceProperty, findMembers, .fixedCount = 500},
    {"property_getters", describeProperty, findMembers},
    {"property_copyAttributeValue", attributeValue, findMembers},
    {"property_copyAttributeList", attributeList, findMembers},
    ALONE_AND_CONTENDED("sel_getName", selectorName, findMembers),
    {"sel_isEqual", selectorsEqual, findMembers},
    {"sel_registerName_new", registerNewSelectors, .fixedCount = 500},
    ALONE_AND_CONTENDED("sel_registerTypedName", registerTyped, NULL),
    {"objc_skip_type_qualifiers", skipQualifiers},
    {"objc_sizeof_type_scalar", sizeOfScalar},
    {"objc_sizeof_type_record", sizeOfRecord},
    {"objc_alignof_type_record", alignmentOfRecord},
    {"objc_skip_typespec_record", skipRecord},
    {"objc_skip_argspec_walk", walkSignature},
    {NULL},
};
