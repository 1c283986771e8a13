# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/nqueens")
install(TARGETS ${NQ_LIBRARIES} EXPORT nqueens-targets ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}"
        LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(FILES include/nqueens.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT nqueens-targets NAMESPACE nqueens:: DESTINATION "${package_dir}")
write_basic_package_version_file(nqueens-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/nqueens-config.cmake "${PROJECT_BINARY_DIR}/nqueens-config-version.cmake"
        DESTINATION "${package_dir}")

# Paths relative to the .pc file itself, so that the tarball works wherever it is unpacked. They hold only once it is
# installed, so until then it has a name that pkg-config does not take.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/nqueens.pc.in CMakeFiles/nqueens.pc.to-install @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/CMakeFiles/nqueens.pc.to-install" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
        RENAME nqueens.pc)

# Debian looks for a package's licence under the second name.
install(FILES LICENSE NOTICE.md CITATION.cff DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

if(NOT NQ_PROGRAM)
    return()
endif()

install(TARGETS nqueens-mpi RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(FILES src/cli/completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
        RENAME nqueens-mpi)
install(DIRECTORY jobs DESTINATION "${CMAKE_INSTALL_DATADIR}/nqueens-mpi" USE_SOURCE_PERMISSIONS
        PATTERN local.sh EXCLUDE PATTERN setup.sh EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/mpi-paths.txt" DESTINATION "${CMAKE_INSTALL_DATADIR}/nqueens-mpi")
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN "*.scd" EXCLUDE)

find_program(NQ_SCDOC scdoc)
if(NQ_SCDOC)
    add_custom_command(OUTPUT nqueens-mpi.1 DEPENDS docs/nqueens-mpi.1.scd VERBATIM
        COMMAND sh -c "\"$0\" <\"$1\" >nqueens-mpi.1" "${NQ_SCDOC}" "${PROJECT_SOURCE_DIR}/docs/nqueens-mpi.1.scd")
    add_custom_target(manual ALL DEPENDS nqueens-mpi.1)
    install(FILES "${PROJECT_BINARY_DIR}/nqueens-mpi.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
else()
    message(STATUS "Building without scdoc: there will be no man page")
endif()

set(CPACK_GENERATOR TGZ)
find_program(NQ_SHLIBDEPS dpkg-shlibdeps)
if(NQ_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "nqueens-mpi maintainers")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin, gnuplot-nox")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has the package run ldconfig
include(CPack)
