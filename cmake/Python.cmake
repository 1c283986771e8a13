# Puts the Python package together in the build tree, where PYTHONPATH=build/python finds it. That needs no Python.
set(package "${PROJECT_BINARY_DIR}/python/nqueens")
file(GLOB sources CONFIGURE_DEPENDS python/nqueens/*.py python/nqueens/py.typed)
add_custom_command(OUTPUT "${package}/libnqueens.so" DEPENDS ${NQ_SHARED_LIBRARY} ${sources} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}"
    COMMAND "${CMAKE_COMMAND}" -E copy ${sources} "${package}"
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${NQ_SHARED_LIBRARY}>" "${package}/libnqueens.so")
add_custom_target(nqueens-python ALL DEPENDS "${package}/libnqueens.so")

if(SKBUILD) # pip is making a wheel
    install(DIRECTORY "${package}" DESTINATION .)
    return()
endif()

# The prefix is known only when installing. If python3 looks for packages anywhere in its lib, as it does in ~/.local,
# /usr/local and a conda environment, the package goes there. Otherwise it goes where Debian's packages put theirs.
install(CODE "set(package \"${package}\")")
install(CODE [[
    get_filename_component(lib "${CMAKE_INSTALL_PREFIX}/lib" ABSOLUTE)
    execute_process(COMMAND python3 -c "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';')"
                    OUTPUT_VARIABLE sites OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    foreach(site IN LISTS sites ITEMS "${lib}/python3/dist-packages")
        string(FIND "${site}" "${lib}/" at)
        if(at EQUAL 0)
            file(INSTALL "${package}" DESTINATION "${site}" PATTERN __pycache__ EXCLUDE)
            break()
        endif()
    endforeach()
]])
