// Clang knows none of SYCL's kernel attributes, so gridsan gives it each `[[sycl::name(...)]]` as
// `__sycl_name(...)`.
#pragma once

#define __sycl_reqd_work_group_size(...) __attribute__((annotate("gridsan.group_size", __VA_ARGS__)))
#define __sycl_reqd_sub_group_size(...) __attribute__((annotate("gridsan.sub_group_size", __VA_ARGS__)))
#define __sycl_device_has(...) __attribute__((annotate("gridsan.aspects" __VA_OPT__(, ) __VA_ARGS__)))
#define __sycl_work_group_size_hint(...)
#define __sycl_vec_type_hint(...)
