# Builds ../lifecycle.m for Apple's ABI. docs/building.md has the commands.
cmake_minimum_required(VERSION 3.16)
project(lifecycle LANGUAGES OBJC)

# clangd reads this file, and so finds the headers.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(oxobjc REQUIRED IMPORTED_TARGET oxobjc)

add_executable(lifecycle ../lifecycle.m)
target_compile_options(lifecycle PRIVATE -fobjc-arc)
target_link_libraries(lifecycle PRIVATE PkgConfig::oxobjc)
