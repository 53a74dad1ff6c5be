# Gives pokeround::pokeround, the library; pokeround::cli, the program; and
# pokeround_PROTO_DIR, the import path of the .proto files.
get_filename_component(_pokeround_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(pokeround_PROTO_DIR "${_pokeround_root}/share/pokeround")

if(NOT TARGET pokeround::pokeround)
  add_library(pokeround::pokeround SHARED IMPORTED)
  set_target_properties(pokeround::pokeround PROPERTIES
    IMPORTED_LOCATION "${_pokeround_root}/lib/libpokeround.so.@MAJOR@"
    IMPORTED_SONAME "libpokeround.so.@MAJOR@"
    INTERFACE_INCLUDE_DIRECTORIES "${_pokeround_root}/include")
  add_executable(pokeround::cli IMPORTED)
  set_target_properties(pokeround::cli PROPERTIES
    IMPORTED_LOCATION "${_pokeround_root}/bin/pokeround")
endif()
unset(_pokeround_root)
