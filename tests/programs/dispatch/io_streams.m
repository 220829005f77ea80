// Dispatch I/O on pipes and sockets, where operations must wait.
//! needs: arc apple
#include "sources.h"
#include <errno.h>
#include <sys/socket.h>

static dispatch_semaphore_t done;
static int near, far;

static void connect_ends(void) {
    int ends[2];
    CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    near = ends[0], far = ends[1];
}

static dispatch_io_t channel_on(int fd) {
    return dispatch_io_create(DISPATCH_IO_STREAM, fd, GLOBAL, ^(int error) {
        CHECK_EQUAL(error, 0);
        CHECK_EQUAL(fcntl(fd, F_GETFL) & O_NONBLOCK, 0);
        close(fd);
        dispatch_semaphore_signal(done);
    });
}

// Far more than the buffers hold goes out and comes back, so each end reads while it writes.
static void echoes(void) {
    enum { SIZE = 5000000 };
    connect_ends();
    char *bytes = malloc(SIZE);
    for (int i = 0; i < SIZE; i++)
        bytes[i] = i % 251;
    dispatch_data_t message = dispatch_data_create(bytes, SIZE, NULL, DISPATCH_DATA_DESTRUCTOR_FREE);
    dispatch_io_t client = channel_on(near), server = channel_on(far);
    dispatch_io_set_low_water(server, 1);
    dispatch_io_read(server, 0, SIZE, GLOBAL, ^(bool is_done, dispatch_data_t data, int error) {
        dispatch_io_write(server, 0, data, GLOBAL, ^(bool is_done, dispatch_data_t rest, int error) {
            CHECK_EQUAL(error, 0);
        });
        if (is_done)
            dispatch_io_close(server, 0);
    });
    __block dispatch_data_t echo = dispatch_data_empty;
    dispatch_io_set_low_water(client, 1000);
    dispatch_io_set_high_water(client, 30000);
    dispatch_io_read(client, 0, SIZE_MAX, GLOBAL, ^(bool is_done, dispatch_data_t data, int error) {
        size_t size = dispatch_data_get_size(data);
        echo = dispatch_data_create_concat(echo, data);
        CHECK(size <= 30000 && (size >= 1000 || dispatch_data_get_size(echo) == SIZE));
    });
    dispatch_io_write(client, 0, message, GLOBAL, ^(bool is_done, dispatch_data_t rest, int error) {
        CHECK_EQUAL(is_done, rest == nil);
    });
    dispatch_io_close(client, 0);
    await(done), await(done);
    CHECK_EQUAL(dispatch_data_get_size(echo), SIZE);
    dispatch_data_apply(echo, ^bool(dispatch_data_t region, size_t offset, const void *start, size_t size) {
        for (size_t i = 0; i < size; i++)
            CHECK_EQUAL(((unsigned char *)start)[i], (offset + i) % 251);
        return true;
    });
}

static void stops_only_its_own(void) {
    connect_ends();
    dispatch_io_t stopped = channel_on(near);
    dispatch_io_t other = dispatch_io_create_with_io(DISPATCH_IO_STREAM, stopped, GLOBAL, NULL);
    dispatch_io_handler_t is_cancelled = ^(bool is_done, dispatch_data_t data, int error) {
        CHECK(is_done && !data && error == ECANCELED);
        dispatch_semaphore_signal(done);
    };
    dispatch_io_read(stopped, 0, 1, GLOBAL, is_cancelled);
    dispatch_io_read(other, 0, 2, GLOBAL, ^(bool is_done, dispatch_data_t data, int error) {
        CHECK_STRING(text_of(data), "hi");
    });
    dispatch_io_barrier(other, ^{});
    dispatch_io_read(stopped, 0, 1, GLOBAL, is_cancelled);
    dispatch_io_close(stopped, 0);
    dispatch_io_close(stopped, DISPATCH_IO_STOP);
    await(done), await(done);
    dispatch_io_close(other, 0);
    write(far, "hi", 2);
    await(done);
}

static void reports_at_intervals(void) {
    connect_ends();
    dispatch_io_t channel = channel_on(near);
    dispatch_io_set_interval(channel, NSEC_PER_MSEC, DISPATCH_IO_STRICT_INTERVAL);
    __block int empty_reports = 0;
    dispatch_io_read(channel, 0, 100, GLOBAL, ^(bool is_done, dispatch_data_t data, int error) {
        if (!is_done && data == dispatch_data_empty && ++empty_reports == 3)
            write(far, "few", 3);
        else if (!is_done && data != dispatch_data_empty)
            dispatch_io_close(channel, DISPATCH_IO_STOP);
    });
    await(done);
    CHECK(empty_reports >= 3);
}

static void without_a_channel(void) {
    connect_ends();
    dispatch_read(near, SIZE_MAX, GLOBAL, ^(dispatch_data_t data, int error) {
        CHECK_STRING(text_of(data), "what is there");
        dispatch_semaphore_signal(done);
    });
    dispatch_write(far, data_of("what is there"), GLOBAL, ^(dispatch_data_t rest, int error) {
        CHECK(!rest && !error);
        close(far);
        dispatch_semaphore_signal(done);
    });
    await(done), await(done);
    dispatch_read(near, 1, GLOBAL, ^(dispatch_data_t data, int error) {
        CHECK(data == dispatch_data_empty && !error);
        dispatch_semaphore_signal(done);
    });
    // SIGPIPE would end the program.
    dispatch_write(near, data_of("lost"), GLOBAL, ^(dispatch_data_t rest, int error) {
        CHECK_EQUAL(error, EPIPE);
        CHECK_STRING(text_of(rest), "lost");
        dispatch_semaphore_signal(done);
    });
    dispatch_read(file_of("whole file"), SIZE_MAX, GLOBAL, ^(dispatch_data_t data, int error) {
        CHECK_STRING(text_of(data), "whole file");
        dispatch_semaphore_signal(done);
    });
    await(done), await(done), await(done);
}

int main(void) {
    done = dispatch_semaphore_create(0);
    echoes();
    stops_only_its_own();
    reports_at_intervals();
    without_a_channel();
}
