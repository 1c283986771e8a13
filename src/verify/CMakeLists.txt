# Checks of a run that has been read, and the drawing and comparing of the records that are counted again.
add_library(nq_verify STATIC checks.c comparison.c draw.c recount_json.c sections.c factors.c)
target_link_libraries(nq_verify PUBLIC nq_store)
