// Cooperative groups: the block, the grid, tiles and coalesced groups.
#pragma once

#ifdef __CUDA__
#include "cuda_runtime.h"
#include "gridsan/groups/block_and_grid.h"
#include "gridsan/groups/lanes.h"
#include "gridsan/groups/partitions.h"
#include "gridsan/groups/wide_tiles.h"
#endif
