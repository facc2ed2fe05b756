gridsan_layer(profiles USES findings abi LINKS tomlplusplus::tomlplusplus)

# The built-in profiles, as the elements of an array of BuiltinProfile.
file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/profiles/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profiles})
set(elements "")
foreach(profile IN LISTS profiles)
  cmake_path(GET profile STEM LAST_ONLY name)
  file(READ ${profile} text)
  string(APPEND elements "BuiltinProfile{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_profiles.inc CONTENT "@elements@" @ONLY)
target_include_directories(gridsan_profiles PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
