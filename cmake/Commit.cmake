# Writes the header that names the commit of the sources. It runs at every build, and touches the header only when the
# commit has changed.
#
#   cmake -DSOURCE=DIRECTORY -DHEADER=FILE -P Commit.cmake

# `git archive` puts the commit in place of this text; see .gitattributes.
set(commit "$Format:%H$")

if(NOT commit MATCHES "^[0-9a-f]+$")
    set(commit unknown)
    if(EXISTS "${SOURCE}/.git") # without this, sources inside another repository would get that one's commit
        execute_process(COMMAND git rev-parse HEAD WORKING_DIRECTORY "${SOURCE}" RESULT_VARIABLE failed
                        OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        if(NOT failed)
            execute_process(COMMAND git --no-optional-locks status --porcelain -- CMakeLists.txt cmake include src
                            WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE changes ERROR_QUIET)
            set(commit "${head}")
            if(changes)
                string(APPEND commit "-modified")
            endif()
        endif()
    endif()
endif()

set(text "#define NQ_COMMIT \"${commit}\"\n")
if(EXISTS "${HEADER}")
    file(READ "${HEADER}" before)
endif()
if(NOT text STREQUAL before)
    file(WRITE "${HEADER}" "${text}")
endif()
