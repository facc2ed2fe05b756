// The oneAPI extensions that programs written for DPC++ use most. A program may include each by its own name.
#pragma once

#include "bfloat16.hpp"
#include "dot_product.hpp"
#include "experimental/builtins.hpp"
#include "free_function_queries.hpp"
#include "functional.hpp"
#include "group_local_memory.hpp"
#include "queue_properties.hpp"
#include "sub_group_mask.hpp"
