// All that SYCL has for use in kernels.
#pragma once

#include "aliases.hpp"
#include "atomic.hpp"
#include "geometric.hpp"
#include "image.hpp"
#include "integer.hpp"
#include "invoke.hpp"
#include "joint_algorithms.hpp"
#include "reduction.hpp"
#include "relational.hpp"
#include "stream.hpp"
