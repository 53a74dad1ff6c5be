#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/pokeround/was/unpacked
#   cmake --build build
#   build/search balance.txt offense.txt
cmake_minimum_required(VERSION 3.16)
project(search CXX)

find_package(pokeround 1.0 REQUIRED)

add_executable(search search.cc)
target_compile_features(search PRIVATE cxx_std_17)
target_link_libraries(search PRIVATE pokeround::pokeround)
