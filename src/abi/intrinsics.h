// The operands of the kernel IR's intrinsics. This header is C, because the builtins in device/ include
// it as well as the passes and the engine. device/intrinsics.h declares the intrinsics themselves.
#pragma once

/// What `__gridsan_query` can tell. Beyond the launch's dimensions, ids are 0 and sizes are 1.
enum GridsanQuery {
  gridsan_query_global_id,  ///< Includes the launch's offset.
  gridsan_query_local_id,
  gridsan_query_group_id,
  gridsan_query_global_size,
  gridsan_query_local_size,       ///< Of this group, which is short at the edge of a non-uniform launch.
  gridsan_query_full_local_size,  ///< As the launch asked for it.
  gridsan_query_group_count,
  gridsan_query_global_offset,
  // The rest ignore the dimension.
  gridsan_query_dimensions,
  gridsan_query_local_index,    ///< The thread's linear place in its group. Subgroups are runs of these.
  gridsan_query_may_sync_grid,  ///< 1 if its groups may wait for each other at a barrier.
  gridsan_query_subgroup_size,  ///< Lanes in a full subgroup, at most 64.
};

/// Where an object lives: `Space` of signature.hpp.
enum GridsanSpace {
  gridsan_space_thread,
  gridsan_space_shared,
  gridsan_space_global,
  gridsan_space_constant
};

/// The memory that a barrier or a fence orders, as a set of bits.
enum GridsanFenced { gridsan_fence_shared = 1, gridsan_fence_global = 2, gridsan_fence_image = 4 };

/// Which threads an atomic or a fence reaches. Each scope contains the ones before it.
enum GridsanScope { gridsan_scope_thread, gridsan_scope_subgroup, gridsan_scope_group, gridsan_scope_device };

/// A set of bits. Sequential consistency orders nothing that acquire and release together do not.
enum GridsanOrder {
  gridsan_order_relaxed = 0,
  gridsan_order_acquire = 1,
  gridsan_order_release = 2,
  gridsan_order_acq_rel = 3,
};

/// How to read the low bits of a 64-bit operand.
enum GridsanType {
  gridsan_type_i8,
  gridsan_type_u8,
  gridsan_type_i16,
  gridsan_type_u16,
  gridsan_type_i32,
  gridsan_type_u32,
  gridsan_type_i64,
  gridsan_type_u64,
  gridsan_type_f16,
  gridsan_type_f32,
  gridsan_type_f64,
};

/// What an atomic, a reduction or a scan does with two values.
enum GridsanOperator {
  gridsan_op_add,
  gridsan_op_sub,
  gridsan_op_mul,
  gridsan_op_min,
  gridsan_op_max,
  gridsan_op_and,
  gridsan_op_or,
  gridsan_op_xor,
  // For atomics only.
  gridsan_op_load,
  gridsan_op_store,
  gridsan_op_exchange,
  gridsan_op_compare_exchange,
};

/// Who must take part in a collective.
enum GridsanTeam {
  gridsan_team_group,         ///< Every thread of the group.
  gridsan_team_subgroup,      ///< Every lane of the subgroup.
  gridsan_team_active_lanes,  ///< Whichever lanes of the subgroup get there together.
  gridsan_team_masked_lanes,  ///< The lanes that a mask names, but for those that have left the kernel.
  /// For barriers only: every thread of the group, each at any barrier of this team.
  gridsan_team_group_anywhere,
};

/// What a collective gives each member of its team.
enum GridsanCollective {
  gridsan_collective_reduce,          ///< The operand is a cluster size, or 0 for the whole team.
  gridsan_collective_scan_inclusive,  ///< Likewise.
  gridsan_collective_scan_exclusive,  ///< Likewise.
  gridsan_collective_shuffle,         ///< The value of the member that the operand names.
  gridsan_collective_broadcast,       ///< A shuffle whose operand must be the same for all.
  gridsan_collective_ballot,          ///< One bit for each lane whose value is not zero.
  gridsan_collective_match,           ///< One bit for each lane whose value is the same as the caller's.
  /// A shuffle by an argument that a whole cluster must pass alike. From its lowest byte up, the operand has
  /// the member to read, the cluster size (or 0), and two bytes of that argument.
  gridsan_collective_uniform_shuffle,
};

/// A sampler is a set of these bits: at most one address mode, and any of the rest.
enum GridsanSampler {
  gridsan_sampler_normalized = 0x01,
  gridsan_sampler_address_none = 0x00,
  gridsan_sampler_clamp_to_edge = 0x02,
  gridsan_sampler_clamp_to_border = 0x04,
  gridsan_sampler_repeat = 0x06,
  gridsan_sampler_mirrored_repeat = 0x08,
  gridsan_sampler_mirror_once = 0x0a,  ///< Mirrors about 0, and then clamps to the edge.
  gridsan_sampler_address_mask = 0x0e,
  gridsan_sampler_nearest = 0x10,
  gridsan_sampler_linear = 0x20,
  /// Filters with weights that are multiples of 1/256.
  gridsan_sampler_coarse_weights = 0x40,
  /// Reads 8-bit and 16-bit integer channels as fractions of their range.
  gridsan_sampler_fractions = 0x80,
  /// Converts the colours of such fractions from sRGB.
  gridsan_sampler_srgb = 0x100,
  /// Gives the texel's bits, whatever type the kernel takes them for.
  gridsan_sampler_untyped = 0x200,
  /// The address mode is for x alone. Those of y and z lie one and two `gridsan_sampler_axis_shift` higher.
  gridsan_sampler_mode_per_axis = 0x400,
  /// The border's alpha is 1, and its colours are 1.
  gridsan_sampler_opaque_border = 0x800,
  gridsan_sampler_white_border = 0x1000,
  // The rest are for builtins; the engine ignores them.
  /// The filter is linear where a texture is shrunk. `gridsan_sampler_linear` is then for the other case.
  gridsan_sampler_shrinks_linearly = 0x10000,
  gridsan_sampler_mipmapped = 0x20000,
  /// A comparison passes if the given value is less than, equal to, or greater than the texel.
  gridsan_sampler_passes_less = 0x40000,
  gridsan_sampler_passes_equal = 0x80000,
  gridsan_sampler_passes_greater = 0x100000,
};

enum { gridsan_sampler_axis_shift = 12 };

/// What `__gridsan_image_query` can tell.
enum GridsanImageQuery {
  gridsan_image_width,
  gridsan_image_height,
  gridsan_image_depth,
  gridsan_image_layers,
  gridsan_image_channel_order,  ///< A `ChannelOrder` of image.hpp.
  gridsan_image_channel_type,   ///< A `ChannelType` of image.hpp.
  gridsan_image_texel_bytes,
  gridsan_image_row_pitch,
  gridsan_image_slice_pitch,
};
