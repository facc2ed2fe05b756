// Metal's attributes. The rewriter turns each into an annotation, `msl.` and its name, for the rest to read.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "abi/intrinsics.h"
#include "frontend/metal/compile.hpp"

namespace gridsan::metal {

inline constexpr std::string_view annotation_prefix = "msl.";

struct StageAttribute {
  std::string_view name;
  Stage stage;
  bool is_keyword = false;  ///< It may also be written without brackets.
};

inline constexpr std::array stage_attributes{
    StageAttribute{"kernel", Stage::kernel, true},
    StageAttribute{"vertex", Stage::vertex, true},
    StageAttribute{"fragment", Stage::fragment, true},
    StageAttribute{"visible", Stage::visible},
    StageAttribute{"stitchable", Stage::visible},
    StageAttribute{"intersection", Stage::intersection},
    StageAttribute{"mesh", Stage::mesh},
    StageAttribute{"object", Stage::object},
};

/// An attribute by which a kernel asks for an id or a size.
struct IdAttribute {
  enum class Form : std::uint8_t {
    per_dimension,  ///< One component for each dimension.
    linear,
    lane,   ///< The remainder of a division by the team's size.
    team,   ///< The quotient.
    teams,  ///< The product of the dimensions, in teams, of which the last may be short.
  };
  enum class Team : std::uint8_t { simdgroup, quadgroup };

  std::string_view name;
  GridsanQuery query;
  Form form = Form::per_dimension;
  Team team = Team::simdgroup;
};

inline constexpr std::array id_attributes = [] {
  using enum IdAttribute::Form;
  using enum IdAttribute::Team;
  return std::to_array<IdAttribute>({
      {"thread_position_in_grid", gridsan_query_global_id},
      {"thread_position_in_threadgroup", gridsan_query_local_id},
      {"threadgroup_position_in_grid", gridsan_query_group_id},
      {"threads_per_grid", gridsan_query_global_size},
      {"threads_per_threadgroup", gridsan_query_local_size},
      {"dispatch_threads_per_threadgroup", gridsan_query_full_local_size},
      {"threadgroups_per_grid", gridsan_query_group_count},
      {"grid_origin", gridsan_query_global_offset},
      {"grid_size", gridsan_query_global_size},
      {"thread_index_in_threadgroup", gridsan_query_local_index, linear},
      {"threads_per_simdgroup", gridsan_query_subgroup_size, linear},
      {"thread_execution_width", gridsan_query_subgroup_size, linear},
      {"thread_index_in_simdgroup", gridsan_query_local_index, lane, simdgroup},
      {"simdgroup_index_in_threadgroup", gridsan_query_local_index, team, simdgroup},
      {"simdgroups_per_threadgroup", gridsan_query_local_size, teams, simdgroup},
      {"dispatch_simdgroups_per_threadgroup", gridsan_query_full_local_size, teams, simdgroup},
      {"thread_index_in_quadgroup", gridsan_query_local_index, lane, quadgroup},
      {"quadgroup_index_in_threadgroup", gridsan_query_local_index, team, quadgroup},
      {"quadgroups_per_threadgroup", gridsan_query_local_size, teams, quadgroup},
      {"dispatch_quadgroups_per_threadgroup", gridsan_query_full_local_size, teams, quadgroup},
  });
}();

/// The other attributes of kernels. Their arguments are constant expressions.
inline constexpr auto kernel_attributes = std::to_array<std::string_view>(
    {"buffer", "texture", "sampler", "threadgroup", "function_constant", "host_name", "stage_in",
     "max_total_threads_per_threadgroup", "required_threads_per_threadgroup"});

/// Those that mean nothing to a launch. Most are for drawing or for ray tracing. Their arguments are dropped.
inline constexpr auto other_attributes =
    std::to_array<std::string_view>({"alias_implicit_imageblock",
                                     "alias_implicit_imageblock_color",
                                     "accept_intersection",
                                     "amplification_count",
                                     "amplification_id",
                                     "attribute",
                                     "barycentric_coord",
                                     "base_instance",
                                     "base_vertex",
                                     "center_no_perspective",
                                     "center_perspective",
                                     "centroid_no_perspective",
                                     "centroid_perspective",
                                     "clip_distance",
                                     "color",
                                     "continue_search",
                                     "curve_parameter",
                                     "depth",
                                     "direction",
                                     "distance",
                                     "early_fragment_tests",
                                     "flat",
                                     "front_facing",
                                     "geometry_id",
                                     "geometry_intersection_function_table_offset",
                                     "id",
                                     "imageblock_data",
                                     "index",
                                     "instance_id",
                                     "instance_intersection_function_table_offset",
                                     "invariant",
                                     "key_frame_count",
                                     "max_distance",
                                     "max_total_threadgroups_per_mesh_grid",
                                     "min_distance",
                                     "motion_end_time",
                                     "motion_start_time",
                                     "object_to_world_transform",
                                     "opaque",
                                     "origin",
                                     "patch",
                                     "patch_id",
                                     "payload",
                                     "pixel_position_in_tile",
                                     "pixels_per_tile",
                                     "point_coord",
                                     "point_size",
                                     "position",
                                     "position_in_patch",
                                     "primitive_culled",
                                     "primitive_data",
                                     "primitive_id",
                                     "raster_order_group",
                                     "render_target_array_index",
                                     "sample_id",
                                     "sample_mask",
                                     "sample_no_perspective",
                                     "sample_perspective",
                                     "stencil",
                                     "tile_index",
                                     "time",
                                     "user",
                                     "user_annotation",
                                     "user_instance_id",
                                     "vertex_id",
                                     "viewport_array_index",
                                     "world_space_direction",
                                     "world_space_origin",
                                     "world_to_object_transform"});

}  // namespace gridsan::metal
