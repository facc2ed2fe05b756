// Where a work-item is in the launch.
#include "builtin.h"

#define QUERY(name, what) \
  BUILTIN size_t name(uint dimension) { return __gridsan_query(gridsan_query_##what, dimension); }

QUERY(get_global_id, global_id)
QUERY(get_local_id, local_id)
QUERY(get_group_id, group_id)
QUERY(get_global_size, global_size)
QUERY(get_local_size, local_size)
QUERY(get_enqueued_local_size, full_local_size)
QUERY(get_num_groups, group_count)
QUERY(get_global_offset, global_offset)

BUILTIN uint get_work_dim(void) { return __gridsan_query(gridsan_query_dimensions, 0); }
BUILTIN size_t get_local_linear_id(void) { return __gridsan_query(gridsan_query_local_index, 0); }

HELPER size_t id_from_offset(uint dimension) {
  return get_global_id(dimension) - get_global_offset(dimension);
}

BUILTIN size_t get_global_linear_id(void) {
  return (id_from_offset(2) * get_global_size(1) + id_from_offset(1)) * get_global_size(0) +
         id_from_offset(0);
}

HELPER uint lanes(void) { return __gridsan_query(gridsan_query_subgroup_size, 0); }
HELPER uint group_threads(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }
HELPER uint full_group_threads(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
}

BUILTIN uint get_sub_group_id(void) { return (uint)get_local_linear_id() / lanes(); }
BUILTIN uint get_sub_group_local_id(void) { return (uint)get_local_linear_id() % lanes(); }
BUILTIN uint get_max_sub_group_size(void) { return lanes(); }
BUILTIN uint get_sub_group_size(void) { return min(lanes(), group_threads() - get_sub_group_id() * lanes()); }
BUILTIN uint get_num_sub_groups(void) { return (group_threads() + lanes() - 1) / lanes(); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return (full_group_threads() + lanes() - 1) / lanes(); }
