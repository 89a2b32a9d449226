# The installed tree repeats the build tree's bin/ and lib/, and nothing in it names the prefix, so it can
# be moved. That is why these folders are fixed, and not those of GNUInstallDirs.

include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(TARGETS iriseval iriseval-station irisrec RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${IRISEVAL_PRIVATE_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)

install(DIRECTORY docs DESTINATION share/doc/iriseval)
install(DIRECTORY sdk DESTINATION share/iriseval PATTERN __pycache__ EXCLUDE
        REGEX "/sdk/CMakeLists.txt$" EXCLUDE)
file(GLOB readmes CONFIGURE_DEPENDS README*.md)
install(FILES ${readmes} CHANGELOG.md DESTINATION share/doc/iriseval)
# The two folders' pages refer to each other.
file(MAKE_DIRECTORY ${generated}/share/doc/iriseval ${generated}/share/iriseval)
file(CREATE_LINK ../../iriseval/sdk ${generated}/share/doc/iriseval/sdk SYMBOLIC)
file(CREATE_LINK ../doc/iriseval/docs ${generated}/share/iriseval/docs SYMBOLIC)
install(DIRECTORY ${generated}/share/ DESTINATION share)

write_basic_package_version_file(${generated}/irisrecConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
configure_package_config_file(${packaging}/irisrecConfig.cmake.in ${generated}/irisrecConfig.cmake
                              INSTALL_DESTINATION share/cmake/irisrec NO_CHECK_REQUIRED_COMPONENTS_MACRO)
configure_file(${packaging}/irisrec.pc.in ${generated}/irisrec.pc @ONLY)
install(FILES sdk/irisrec.h DESTINATION include)
install(FILES ${generated}/irisrecConfig.cmake ${generated}/irisrecConfigVersion.cmake
        DESTINATION share/cmake/irisrec)
install(FILES ${generated}/irisrec.pc DESTINATION share/pkgconfig)

# The program itself prints these, from the options that it parses.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT ${generated}/iriseval.1.gz ${generated}/zh.1.gz ${generated}/iriseval.bash
                     COMMAND iriseval manual --lang en > ${generated}/iriseval.1
                     COMMAND iriseval manual --lang zh > ${generated}/zh.1
                     COMMAND gzip --best --no-name --force ${generated}/iriseval.1 ${generated}/zh.1
                     COMMAND iriseval completion > ${generated}/iriseval.bash
                     DEPENDS iriseval COMMENT "Writing the man page and the shell completion")
  add_custom_target(manual ALL DEPENDS ${generated}/iriseval.1.gz ${generated}/iriseval.bash)
  install(FILES ${generated}/iriseval.1.gz DESTINATION share/man/man1)
  install(FILES ${generated}/zh.1.gz DESTINATION share/man/zh_CN/man1 RENAME iriseval.1.gz)
  install(FILES ${generated}/iriseval.bash DESTINATION share/bash-completion/completions RENAME iriseval)
endif()

if(IRISEVAL_FOR_OLD_SYSTEMS)
  set(IRISEVAL_BUNDLE_FOLDER ${PROJECT_BINARY_DIR} CACHE PATH "Where the bundle is written")
  set(archive ${IRISEVAL_BUNDLE_FOLDER}/iriseval-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}.tar.gz)
  add_custom_target(bundle COMMAND ${packaging}/bundle/make-bundle ${PROJECT_BINARY_DIR} ${archive}
                                   ${IRISEVAL_TRIPLET_${IRISEVAL_NATIVE_PLATFORM}} ${CMAKE_SYSROOT}
                    COMMENT "Packing the bundle" VERBATIM)
  add_dependencies(bundle iriseval iriseval-station irisrec manual other_hosts)
  if(TARGET windows_station)
    add_dependencies(bundle windows_station)
  endif()
endif()
