# Copies gpuerr's one object out of cargo's ARCHIVE to OBJECT, using AR.
#
# The archive's other members must not be installed: they define fmod, sqrt and more, which would
# replace libm's, and they can collide with another Rust library.

execute_process(COMMAND "${AR}" t "${ARCHIVE}" OUTPUT_VARIABLE members)
string(REGEX MATCHALL "gpuerr[^\r\n/]*\\.o" members "${members}")
list(LENGTH members count)
if(NOT count EQUAL 1)
  message(FATAL_ERROR "${ARCHIVE} has ${count} objects of gpuerr, not one. Is LTO turned off?")
endif()

execute_process(COMMAND "${AR}" p "${ARCHIVE}" "${members}"
                OUTPUT_FILE "${OBJECT}" RESULT_VARIABLE failed)
if(failed)
  file(REMOVE "${OBJECT}")
  message(FATAL_ERROR "${AR} could not read ${members} from ${ARCHIVE}.")
endif()
