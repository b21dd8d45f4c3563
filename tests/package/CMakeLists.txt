find_program(DPKG_DEB dpkg-deb)
if(DPKG_DEB AND self_contained)
  add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
endif()
