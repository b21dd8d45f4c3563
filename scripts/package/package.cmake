# Linking, installation and packages for the `inferex` program. The top CMakeLists.txt includes this.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
include(GNUInstallDirs)

option(INFEREX_STATIC "On Linux, link a self-contained program, which also starts sooner" ON)
if(WIN32)
  enable_language(RC)
  target_sources(inferex PRIVATE ${CMAKE_CURRENT_LIST_DIR}/windows.rc)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/windows.rc PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR})
elseif(INFEREX_STATIC AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT INFEREX_SANITIZE)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES ${UTF8PROC_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${UTF8PROC_LIBRARY})
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  check_cxx_source_compiles(
    "#include <utf8proc.h>\n#include <string>\nint main() { return std::stoi(utf8proc_version()); }"
    INFEREX_CAN_LINK_STATICALLY)
  cmake_pop_check_state()
  if(INFEREX_CAN_LINK_STATICALLY AND UTF8PROC_LIBRARY MATCHES "\\.a$"
     AND PCRE2_8_LIBRARY MATCHES "\\.a$")
    set(self_contained ON)
    target_link_options(inferex PRIVATE -static-pie LINKER:--gc-sections)
  else()
    message(WARNING "Static libraries are missing, so inferex will need shared ones. "
                    "Set INFEREX_STATIC=OFF if that is what you want.")
  endif()
endif()

install(TARGETS inferex)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY editors/nvim/doc editors/nvim/lsp editors/nvim/lua editors/nvim/plugin
        DESTINATION ${CMAKE_INSTALL_DATADIR}/inferex/nvim)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Inferex contributors")
set(CPACK_PACKAGE_DESCRIPTION "A command-line program, and a language server for any editor.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
string(TOLOWER "inferex-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(NOT self_contained)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
