// The arithmetic of sizes, and folding a plane of any size into few enough tiles to draw.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace gridsan {

/// `divisor` is not 0.
constexpr std::uint64_t divide_rounding_up(std::uint64_t number, std::uint64_t divisor) {
  return number / divisor + (number % divisor != 0 ? 1 : 0);
}

/// Nothing if it does not fit.
constexpr std::optional<std::uint64_t> checked_volume(const std::array<std::uint64_t, 3>& sides) {
  std::uint64_t product = 1;
  for (const std::uint64_t side : sides)
    if (__builtin_mul_overflow(product, side, &product)) return std::nullopt;
  return product;
}

/// Cells and tiles both count along a row first. The last tile of a row or a column may be short.
struct Tiling {
  std::uint64_t width = 1;
  std::uint64_t height = 1;
  std::uint64_t tile_width = 1;
  std::uint64_t tile_height = 1;

  /// The finest tiling whose tiles' sides are powers of two. The number of cells must fit 64 bits.
  static constexpr Tiling of(std::uint64_t width, std::uint64_t height, std::uint64_t most_tiles) {
    // A single row can be wrapped when it is drawn; a plane cannot.
    const std::uint64_t longest_side = height == 1 ? most_tiles : 64;
    Tiling tiling{.width = width, .height = height};
    while (tiling.tiles() > most_tiles || tiling.columns() > longest_side || tiling.rows() > longest_side)
      (tiling.columns() >= tiling.rows() ? tiling.tile_width : tiling.tile_height) *= 2;
    return tiling;
  }

  [[nodiscard]] constexpr std::uint64_t columns() const { return divide_rounding_up(width, tile_width); }
  [[nodiscard]] constexpr std::uint64_t rows() const { return divide_rounding_up(height, tile_height); }
  [[nodiscard]] constexpr std::uint64_t tiles() const { return columns() * rows(); }
  [[nodiscard]] constexpr std::uint64_t tile_of(std::uint64_t cell) const {
    return cell % width / tile_width + cell / width / tile_height * columns();
  }
};

}  // namespace gridsan
