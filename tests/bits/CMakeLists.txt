cmake_minimum_required(VERSION 3.21)
project(carom_replay LANGUAGES CXX)

add_subdirectory(../.. carom)
add_executable(replay replay.cpp)
target_link_libraries(replay PRIVATE carom::carom)
