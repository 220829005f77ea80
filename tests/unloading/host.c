// A program that is not linked with the runtime closes its only Objective-C plug-in, while a
// thread that has used it is still alive.
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static void *open_use_and_close(void *path) {
    void *plugin = dlopen(path, RTLD_NOW);
    assert(plugin);
    void (*leave_object_in_pool)(void) = (void (*)(void))dlsym(plugin, "leave_object_in_pool");
    leave_object_in_pool();
    int failed = dlclose(plugin);
    puts(failed ? dlerror() : "closed");
    return NULL;
}

int main(int count, char **arguments) {
    pthread_t thread;
    return pthread_create(&thread, NULL, open_use_and_close, arguments[1]) ||
           pthread_join(thread, NULL);
}
