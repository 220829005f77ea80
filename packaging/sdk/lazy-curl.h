// libcurl, loaded by the first NSURLSession. It needs so many other libraries that it would slow
// the launch of every program.
#pragma once

#include <curl/curl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static inline void *OXCurlFunction(const char *name) {
    static void *_Atomic library;
    // The first is on the same GnuTLS as Base. The two have one interface.
    if (!library)
        library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY) ?: dlopen("libcurl.so.4", RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "oxobjc: NSURLSession needs libcurl: %s\n", dlerror());
        abort();
    }
    return function;
}

#define OX_CURL(name)                       \
    ({                                      \
        static void *_Atomic found;         \
        if (!found)                         \
            found = OXCurlFunction(#name);  \
        (__typeof__(name) *)(void *)found;  \
    })

#undef curl_easy_getinfo
#undef curl_easy_setopt
#undef curl_multi_setopt
#define curl_easy_cleanup(...) OX_CURL(curl_easy_cleanup)(__VA_ARGS__)
#define curl_easy_duphandle(...) OX_CURL(curl_easy_duphandle)(__VA_ARGS__)
#define curl_easy_getinfo(...) OX_CURL(curl_easy_getinfo)(__VA_ARGS__)
#define curl_easy_init(...) OX_CURL(curl_easy_init)(__VA_ARGS__)
#define curl_easy_pause(...) OX_CURL(curl_easy_pause)(__VA_ARGS__)
#define curl_easy_setopt(...) OX_CURL(curl_easy_setopt)(__VA_ARGS__)
#define curl_easy_strerror(...) OX_CURL(curl_easy_strerror)(__VA_ARGS__)
#define curl_global_init(...) OX_CURL(curl_global_init)(__VA_ARGS__)
#define curl_multi_add_handle(...) OX_CURL(curl_multi_add_handle)(__VA_ARGS__)
#define curl_multi_assign(...) OX_CURL(curl_multi_assign)(__VA_ARGS__)
#define curl_multi_cleanup(...) OX_CURL(curl_multi_cleanup)(__VA_ARGS__)
#define curl_multi_info_read(...) OX_CURL(curl_multi_info_read)(__VA_ARGS__)
#define curl_multi_init(...) OX_CURL(curl_multi_init)(__VA_ARGS__)
#define curl_multi_remove_handle(...) OX_CURL(curl_multi_remove_handle)(__VA_ARGS__)
#define curl_multi_setopt(...) OX_CURL(curl_multi_setopt)(__VA_ARGS__)
#define curl_multi_socket_action(...) OX_CURL(curl_multi_socket_action)(__VA_ARGS__)
#define curl_slist_append(...) OX_CURL(curl_slist_append)(__VA_ARGS__)
#define curl_slist_free_all(...) OX_CURL(curl_slist_free_all)(__VA_ARGS__)
