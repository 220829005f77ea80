# Builds ../orders.m on Foundation for Apple's ABI. docs/foundation.md has the commands.
cmake_minimum_required(VERSION 3.16)
project(orders LANGUAGES OBJC)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Foundation REQUIRED IMPORTED_TARGET oxobjc-foundation)

add_executable(orders ../orders.m)
target_compile_options(orders PRIVATE -fobjc-arc)
target_link_libraries(orders PRIVATE PkgConfig::Foundation)
