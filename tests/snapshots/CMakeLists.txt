add_test(NAME snapshots COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_snapshots.py $<TARGET_FILE:gridsan>)
