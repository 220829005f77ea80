#include <exception>

// Its pointer type is mangled as that of the class is.
struct Failure {
    long code;
};

std::exception_ptr pointer_to_namesake() {
    static Failure failure = {8};
    return std::make_exception_ptr(&failure);
}
