// An image's name still leads to its file once the program has left the folder that it started in.
//! plugin: ../images/extra.m
#include "test.h"
#include <sys/stat.h>
#include <unistd.h>

@interface Own : Root
@end

@implementation Own
@end

static int has_class(const char *path) {
    unsigned count;
    free(objc_copyClassNamesForImage(path, &count));
    return count > 0;
}

int main(int count, char **arguments) {
    struct stat program, plugin, named;
    load_plugin("extra");
    CHECK(stat(arguments[0], &program) == 0 && stat("extra.so", &plugin) == 0);
    CHECK(has_class(arguments[0]) && has_class("./extra.so") && has_class(".//extra.so") && !has_class("."));
    CHECK(chdir("/") == 0);
    CHECK(stat(class_getImageName([Own class]), &named) == 0 && named.st_ino == program.st_ino);
    CHECK(stat(class_getImageName(objc_getClass("Extra")), &named) == 0 && named.st_ino == plugin.st_ino);
    CHECK(has_class(class_getImageName(objc_getClass("Extra"))));
    return 0;
}
