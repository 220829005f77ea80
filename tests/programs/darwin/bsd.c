// What Darwin adds to the standard headers, which a strict dialect of C does not hide.
//! needs: apple
//! flags: -std=c11
#include <errno.h>
#include <libkern/OSByteOrder.h>
#include <mach/mach.h>
#include <malloc/malloc.h>
#include <pthread/pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "test.h"

static void strings(void) {
    char text[8];
    CHECK(strlcpy(text, "abcdefghij", sizeof text) == 10 && !strcmp(text, "abcdefg"));
    CHECK(strlcpy(text, "ab", sizeof text) == 2 && strlcpy(text, "x", 0) == 1);
    CHECK(strlcat(text, "cdefghi", sizeof text) == 9 && !strcmp(text, "abcdefg") && strlcat(text, "x", 3) == 4);
    CHECK(strnstr(text, "cd", 4) == text + 2 && !strnstr(text, "cd", 3) && strnstr(text, "", 0) == text);
    CHECK(strcasestr(text, "CD") == text + 2 && memmem(text, 7, "fg", 2) == text + 5);
    CHECK(!timingsafe_bcmp("same", "same", 4) && timingsafe_bcmp("same", "sane", 4));

    char filled[20] = "";
    memset_pattern16(filled, "0123456789abcdef", 19);
    memset_pattern8(filled, "ABCDEFGH", 9);
    memset_pattern4(filled, "wxyz", 6);
    CHECK_STRING(filled, "wxyzwxGHA9abcdef012");

    CHECK(fls(0) == 0 && fls(5) == 3 && fls(-1) == 32 && flsl(1L << 40) == 41 && flsll(-1) == 64);
    char *printed;
    CHECK(asprintf(&printed, "%d", 42) == 2);
    free(printed);
}

static int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }
static int with_sign(void *sign, const void *a, const void *b) { return *(int *)sign * (*(const int *)a - *(const int *)b); }

static void sorts(void) {
    int (^ascending)(const void *, const void *) = ^(const void *a, const void *b) { return *(int *)a - *(int *)b; };
    int numbers[] = {25, 13, 21, 11, 29, 12}, sign = -1;
    CHECK(!mergesort(numbers, 6, sizeof(int), by_tens) && !memcmp(numbers, (int[]){13, 11, 12, 25, 21, 29}, sizeof numbers));
    qsort_b(numbers, 6, sizeof(int), ascending);
    for (int i = 0; i < 6; i++) CHECK(bsearch_b(&(int){numbers[i]}, numbers, 6, sizeof(int), ascending) == &numbers[i]);
    CHECK(!bsearch_b(&(int){14}, numbers, 6, sizeof(int), ascending));
    qsort_r(numbers, 6, sizeof(int), &sign, with_sign);
    CHECK(numbers[0] == 29 && !heapsort(numbers, 6, sizeof(int), by_tens) && numbers[0] < 20);
    CHECK(!mergesort_b(numbers, 3, sizeof(int), ascending) && numbers[0] == 11 && numbers[3] == 29);
    CHECK(!heapsort_b(numbers, 6, sizeof(int), ascending) && numbers[5] == 29);
    CHECK(mergesort(numbers, 6, 0, by_tens) == -1 && errno == EINVAL && !mergesort(NULL, 0, 4, by_tens));
}

static void memory(void) {
    char *block = reallocf(strdup("kept"), 1000);
    CHECK(!strcmp(block, "kept") && malloc_size(block) >= 1000);
    CHECK((block = reallocf(block, 0)));
    free(block);
    CHECK(malloc_size(NULL) == 0 && malloc_size("static") == 0);
    CHECK(malloc_good_size(1) == 24 && malloc_good_size(40) == 40 && malloc_good_size(41) == 56);

    id object = class_createInstance(objc_getClass("NSObject"), 100);
    CHECK(malloc_size(object) >= 108 && malloc_size(object) < 140);
    object_dispose(object);
}

static void chance(void) {
    unsigned seen = 0;
    for (int i = 0; i < 1000; i++) seen |= 1u << arc4random_uniform(5);
    CHECK(seen == 31 && arc4random_uniform(0) == 0 && arc4random_uniform(1) == 0);
    uint64_t drawn[2] = {0, 0};
    arc4random_buf(drawn, sizeof drawn);
    CHECK(drawn[0] != drawn[1] && (arc4random() | arc4random() | arc4random()));
}

static void *other_thread(void *number) {
    char name[16];
    CHECK(!pthread_main_np() && !pthread_threadid_np(NULL, number));
    CHECK(!pthread_setname_np("com.example.a-long-name") && !pthread_getname_np(pthread_self(), name, sizeof name));
    CHECK_STRING(name, "com.example.a-l");
    CHECK(!pthread_setname_np(pthread_self(), "glibc's"));
    char *top = pthread_get_stackaddr_np(pthread_self()), *frame = __builtin_frame_address(0);
    CHECK(frame < top && frame > top - pthread_get_stacksize_np(pthread_self()));
    return NULL;
}

static void threads(void) {
    pthread_t thread;
    uint64_t number = 0;
    pthread_create(&thread, NULL, other_thread, &number);
    pthread_join(thread, NULL);
    CHECK(pthread_main_np() && number && number != (uint64_t)getpid());
    CHECK_EQUAL((mach_port_t)pthread_mach_thread_np(pthread_self()), getpid());

    pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER, checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
    CHECK(!pthread_mutex_lock(&recursive) && !pthread_mutex_trylock(&recursive));
    CHECK(!pthread_mutex_lock(&checked) && pthread_mutex_lock(&checked) == EDEADLK);
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    CHECK_EQUAL(pthread_cond_timedwait_relative_np(&condition, &checked, &(struct timespec){0, 1000}), ETIMEDOUT);
}

static void clocks(void) {
    mach_timebase_info_data_t base;
    CHECK(mach_timebase_info(&base) == KERN_SUCCESS && base.numer == base.denom);
    uint64_t rough = mach_approximate_time(), deadline = mach_absolute_time() + 1000;
    CHECK(rough && rough < deadline && mach_wait_until(deadline) == KERN_SUCCESS);
    CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) >= deadline && mach_continuous_time() >= deadline);
    struct tm date = {0};
    CHECK(strptime("1984", "%Y", &date) && date.tm_year == 84);
    struct stat file;
    CHECK(!stat(".", &file) && file.st_mtimespec.tv_sec == file.st_mtime);
}

static void byte_order(void) {
    static const uint32_t constant = OSSwapHostToBigConstInt32(0x01020304);
    CHECK(constant == 0x04030201 && OSSwapLittleToHostInt16(0x0102) == 0x0102 && OSHostByteOrder() == OSLittleEndian);
    uint8_t bytes[9] = {0};
    OSWriteBigInt64(bytes, 1, 0x0102030405060708);
    CHECK(bytes[1] == 1 && OSReadLittleInt32(bytes, 1) == 0x04030201 && OSReadSwapInt16(bytes, 7) == 0x0708);
}

int main(void) {
    strings(), sorts(), memory(), chance(), threads(), clocks(), byte_order();
    Dl_info image;
    CHECK(dladdr(main, &image));
    CHECK_STRING(getprogname(), "bsd");
    setprogname("/usr/bin/other");
    CHECK_STRING(getprogname(), "other");
}
