// ARC forbids the call.
void *NSCopyObject(void *object, unsigned long extra_bytes, void *zone);

void *copy_of(void *object) {
    return NSCopyObject(object, 0, 0);
}
