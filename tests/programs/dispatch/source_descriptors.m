// Read and write sources, on pipes, sockets and regular files.
//! needs: arc apple
#include "sources.h"
#include <sys/socket.h>

static char buffer[1 << 16];

static dispatch_source_t reader_of(int fd) {
    return dispatch_source_create(DISPATCH_SOURCE_TYPE_READ, fd, 0, NULL);
}

static void on_a_pipe(void) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    int in = ends[0], out = ends[1];
    dispatch_source_t source = reader_of(in);
    CHECK_EQUAL(dispatch_source_get_handle(source), in);
    NextEvent next = follow(source);
    check_caused(next, 5, ^{ write(out, "hello", 5); });
    CHECK_EQUAL(read(in, buffer, 2), 2);
    CHECK_EQUAL(next(), 3);
    // Bytes that someone else took while it was suspended are not taken for the end.
    dawdle();
    CHECK_EQUAL(read(in, buffer, 3), 3);
    check_caused(next, 0, ^{ close(out); });
    finish(source);
    close(in);
}

static void several_on_a_socket(void) {
    int ends[2];
    CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    int near = ends[0], far = ends[1];
    dispatch_source_t first = reader_of(near), second = reader_of(near);
    dispatch_source_t writer = dispatch_source_create(DISPATCH_SOURCE_TYPE_WRITE, near, 0, NULL);
    NextEvent first_event = follow(first), second_event = follow(second), room = follow(writer);
    CHECK(room() > 1);
    while (write(near, buffer, sizeof buffer) > 0) {}
    check_caused(first_event, 2, ^{ write(far, "hi", 2); });
    finish(first);
    CHECK_EQUAL(second_event(), 2);
    finish(second);
    while (read(far, buffer, sizeof buffer) > 0) {}
    CHECK(room() > 1);
    finish(writer);
    close(near);
    close(far);
}

static void on_a_listener(void) {
    int listener = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    static struct sockaddr address = {.sa_family = AF_UNIX};
    static socklen_t size = sizeof address;
    CHECK_EQUAL(bind(listener, &address, sizeof address.sa_family), 0); // The kernel picks a name.
    CHECK_EQUAL(listen(listener, 1), 0);
    CHECK_EQUAL(getsockname(listener, &address, &size), 0);
    dispatch_source_t source = reader_of(listener);
    check_caused(follow(source), 1, ^{ connect(client, &address, size); });
    finish(source);
}

static void on_a_file(void) {
    int file = file_of("12345");
    dispatch_source_t source = reader_of(file);
    NextEvent next = follow(source);
    CHECK_EQUAL(next(), 5);
    CHECK_EQUAL(read(file, buffer, 5), 5);
    CHECK_EQUAL(next(), 0);
    check_caused(next, 2, ^{ pwrite(file, "67", 2, 5); });
    finish(source);

    source = dispatch_source_create(DISPATCH_SOURCE_TYPE_WRITE, file, 0, NULL);
    next = follow(source);
    CHECK(next() > 0 && next() > 0);
    finish(source);
}

static void on_a_closed_descriptor(void) {
    dispatch_source_t source = reader_of(999);
    dispatch_semaphore_t cancelled = dispatch_semaphore_create(0);
    dispatch_source_set_cancel_handler(source, ^{ dispatch_semaphore_signal(cancelled); });
    dispatch_resume(source);
    await(cancelled);
}

int main(void) {
    on_a_pipe();
    on_a_pipe(); // The numbers are used again.
    several_on_a_socket();
    on_a_listener();
    on_a_file();
    on_a_closed_descriptor();
}
