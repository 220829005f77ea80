// What a channel on a file reports, and in what order.
//! needs: arc apple
#include "sources.h"

static dispatch_queue_t queue;
static dispatch_semaphore_t cleaned;

static const char *name_of(int error) { return error ? strerror(error) : "ok"; }

static const dispatch_io_handler_t report = ^(bool done, dispatch_data_t data, int error) {
    say("  %s '%s' %s", done ? "done" : "part", data ? text_of(data) : "(null)", name_of(error));
};

static void (^const cleanup)(int) = ^(int error) {
    say("  cleanup %s", name_of(error));
    dispatch_semaphore_signal(cleaned);
};

static void scene(const char *title, dispatch_io_t (^create)(void), void (^use)(dispatch_io_t)) {
    say("%s", title);
    dispatch_io_t channel = create();
    use(channel);
    dispatch_io_close(channel, 0);
    await(cleaned);
    dispatch_sync(queue, ^{});
    CHECK_EQUAL(dispatch_io_get_descriptor(channel), -1);
}

static void on_digits(const char *title, dispatch_io_type_t type, void (^use)(dispatch_io_t)) {
    int file = file_of("0123456789");
    lseek(file, 2, SEEK_SET);
    scene(title, ^{ return dispatch_io_create(type, file, queue, cleanup); }, use);
    CHECK_EQUAL(close(file), 0);
}

static void on_path(const char *title, const char *path, int flags, void (^use)(dispatch_io_t)) {
    scene(title, ^{ return dispatch_io_create_with_path(DISPATCH_IO_RANDOM, path, flags, 0600, queue, cleanup); }, use);
}

int main(void) {
    queue = serial("reports");
    cleaned = dispatch_semaphore_create(0);
    void (^read_all)(dispatch_io_t) = ^(dispatch_io_t io) { dispatch_io_read(io, 0, SIZE_MAX, queue, report); };
    void (^write_some)(dispatch_io_t) = ^(dispatch_io_t io) { dispatch_io_write(io, 0, data_of("abc"), queue, report); };

    on_digits("stream", DISPATCH_IO_STREAM, ^(dispatch_io_t io) {
        dispatch_io_read(io, 99, 3, queue, report);
        dispatch_io_read(io, 0, 0, queue, report);
        write_some(io);
        read_all(io);
    });
    on_digits("offsets and water marks", DISPATCH_IO_RANDOM, ^(dispatch_io_t io) {
        dispatch_io_set_high_water(io, 3);
        dispatch_io_write(io, 1, dispatch_data_create_concat(data_of("ab"), data_of("cde")), queue, report);
        dispatch_io_read(io, 0, 7, queue, report);
    });
    on_digits("barrier", DISPATCH_IO_STREAM, ^(dispatch_io_t io) {
        write_some(io);
        dispatch_io_barrier(io, ^{
            dawdle();
            CHECK_EQUAL(lseek(dispatch_io_get_descriptor(io), -4, SEEK_CUR), 1);
        });
        dispatch_io_read(io, 0, 5, queue, report);
    });
    on_digits("closed", DISPATCH_IO_STREAM, ^(dispatch_io_t io) {
        dispatch_io_close(io, 0);
        read_all(io);
        write_some(io);
    });

    char *folder = new_folder(), path[100];
    sprintf(path, "%s/file", folder);
    on_path("missing", path, O_RDONLY, read_all);
    on_path("folder", folder, O_RDONLY, read_all);
    on_path("unopened", path, O_CREAT | O_WRONLY, ^(dispatch_io_t io) {
        CHECK_EQUAL(dispatch_io_get_descriptor(io), -1);
    });
    CHECK_EQUAL(access(path, F_OK), -1);
    on_path("created", path, O_CREAT | O_WRONLY, write_some);
    on_path("read only", path, O_RDONLY, write_some);
    on_path("from another", path, O_RDONLY, ^(dispatch_io_t io) {
        read_all(dispatch_io_create_with_io(DISPATCH_IO_STREAM, io, queue, cleanup));
        await(cleaned);
    });
    CHECK(unlink(path) == 0 && rmdir(folder) == 0);

    scene("bad descriptor", ^{ return dispatch_io_create(DISPATCH_IO_STREAM, -1, queue, cleanup); }, read_all);
    CHECK(!dispatch_io_create_with_path(DISPATCH_IO_STREAM, "relative", O_RDONLY, 0, queue, cleanup));
    CHECK(!dispatch_io_create(7, 0, queue, cleanup));
}
