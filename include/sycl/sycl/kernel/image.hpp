// SYCL 1.2.1's image, and SYCL 2020's unsampled_image and sampled_image. Unlike a buffer's, the range of an
// image starts with its width.
#pragma once

#include "../detail/handle.hpp"
#include "image_accessor.hpp"

namespace sycl {

using image_allocator = std::allocator<std::uint8_t>;

namespace detail {

/// The host's memory that an image starts from, and goes back to unless that is const.
struct HostTexels {
  HostTexels() = default;
  HostTexels(void* texels) : initial(texels), final(texels) {}
  HostTexels(const void* texels) : initial(texels) {}
  template <class T>
  HostTexels(const std::shared_ptr<T>& texels) : HostTexels(texels.get()) {
    owner = texels;
  }

  const void* initial = nullptr;
  void* final = nullptr;
  std::shared_ptr<const void> owner;
};

template <int Dimensions, class Allocator>
class Image : public WithProperties, public Comparable<Image<Dimensions, Allocator>> {
 public:
  using allocator_type = Allocator;
  /// A line has no pitch, and nothing converts to what stands for it.
  using Pitch = std::conditional_t<Dimensions == 1, NoScalar, range<Dimensions - 1>>;

  range<Dimensions> get_range() const { return contents_.sides; }
  Pitch get_pitch() const {
    return Pitch::generate(
        [&](int d) { return d == 0 ? contents_.layout.row_pitch : contents_.layout.slice_pitch; });
  }
  std::size_t size() const noexcept { return get_range().size(); }
  std::size_t byte_size() const noexcept { return contents_.storage.size(); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  Allocator get_allocator() const { return allocator_; }

  void set_write_back(bool is_on = true) { contents_.storage.set_write_back(is_on); }
  void set_final_data(void* host = nullptr) { contents_.storage.set_final_address(host); }
  template <class T>
  void set_final_data(const std::shared_ptr<T>& host) {
    set_final_data(std::weak_ptr<T>(host));
  }
  template <class T>
  void set_final_data(std::weak_ptr<T> host) {
    contents_.storage.set_final_action([host, bytes = byte_size()](const void* contents) {
      if (const auto held = host.lock()) __builtin_memcpy(held.get(), contents, bytes);
    });
  }

  const ImageContents<Dimensions>& contents() const { return contents_; }
  const void* identity() const { return contents_.storage.identity(); }

 protected:
  Image(const HostTexels& host, TexelFormat format, const range<Dimensions>& sides, const Pitch& pitch,
        const Allocator& allocator, const property_list& properties)
      : WithProperties(properties), contents_(make(host, format, sides, pitch)), allocator_(allocator) {
    set_final_data(host.final);
  }

 private:
  static ImageContents<Dimensions> make(const HostTexels& host, TexelFormat format,
                                        const range<Dimensions>& sides, const Pitch& pitch) {
    std::array<std::size_t, 3> all_sides{1, 1, 1};
    std::array<std::size_t, 2> pitches{};
    for (int d = 0; d < Dimensions; ++d) all_sides[d] = sides[d];
    if constexpr (Dimensions > 1)
      for (int d = 0; d < Dimensions - 1; ++d) pitches[d] = pitch[d];
    const gridsan::ImageLayout layout = image_layout(format, Dimensions, all_sides, pitches);
    return {layout, sides, Storage(layout.slice_pitch * layout.depth, host.initial, host.owner, &layout)};
  }

  ImageContents<Dimensions> contents_;
  Allocator allocator_;
};

}  // namespace detail

// After its range, a constructor may take a pitch, an allocator and properties. `leading` is the parameters
// before the range, in brackets.
#define __GRIDSAN_UNWRAP(...) __VA_ARGS__
#define __GRIDSAN_CONSTRUCTOR(Class, leading, host, format, more, pitch, allocator, ...) \
  Class(__GRIDSAN_UNWRAP leading, const range<Dimensions>& sides, __VA_ARGS__ = {})      \
      : Base(host, format, sides, pitch, allocator, properties) __GRIDSAN_UNWRAP more {}
#define __GRIDSAN_CONSTRUCTORS(...)                                                                       \
  __GRIDSAN_CONSTRUCTOR(__VA_ARGS__, {}, {}, const property_list& properties)                             \
  __GRIDSAN_CONSTRUCTOR(__VA_ARGS__, {}, allocator, Allocator allocator, const property_list& properties) \
  __GRIDSAN_CONSTRUCTOR(__VA_ARGS__, pitch, {}, const typename Base::Pitch& pitch,                        \
                        const property_list& properties)                                                  \
  __GRIDSAN_CONSTRUCTOR(__VA_ARGS__, pitch, allocator, const typename Base::Pitch& pitch,                 \
                        Allocator allocator, const property_list& properties)

template <int Dimensions = 1, class Allocator = image_allocator>
class image : public detail::Image<Dimensions, Allocator> {
  using Base = detail::Image<Dimensions, Allocator>;

 public:
  __GRIDSAN_CONSTRUCTORS(image, (image_channel_order order, image_channel_type type), {},
                         detail::TexelFormat(order, type), ())
  __GRIDSAN_CONSTRUCTORS(image,
                         (const detail::HostTexels& host, image_channel_order order, image_channel_type type),
                         host, detail::TexelFormat(order, type), ())

  template <class Texel, access_mode Mode>
  accessor<Texel, Dimensions, Mode, target::image> get_access(handler& group) {
    return {*this, group};
  }

  template <class Texel, access_mode Mode>
  accessor<Texel, Dimensions, Mode, target::host_image> get_access() {
    return {*this};
  }
};

template <int Dimensions = 1, class Allocator = image_allocator>
class unsampled_image : public detail::Image<Dimensions, Allocator> {
  using Base = detail::Image<Dimensions, Allocator>;

 public:
  __GRIDSAN_CONSTRUCTORS(unsampled_image, (image_format format), {}, format, ())
  __GRIDSAN_CONSTRUCTORS(unsampled_image, (const detail::HostTexels& host, image_format format), host, format,
                         ())

  template <class Texel, access_mode Mode = detail::usual_mode<Texel>,
            image_target Target = image_target::device>
  unsampled_image_accessor<Texel, Dimensions, Mode, Target> get_access(handler& group,
                                                                       const property_list& properties = {}) {
    return {*this, group, properties};
  }

  template <class Texel, access_mode Mode = detail::usual_mode<Texel>>
  host_unsampled_image_accessor<Texel, Dimensions, Mode> get_host_access(
      const property_list& properties = {}) {
    return {*this, properties};
  }
};

template <int Dimensions = 1, class Allocator = image_allocator>
class sampled_image : public detail::Image<Dimensions, Allocator> {
  using Base = detail::Image<Dimensions, Allocator>;

 public:
  __GRIDSAN_CONSTRUCTORS(sampled_image,
                         (const detail::HostTexels& host, image_format format, image_sampler modes), host,
                         format, (, sampler_(modes.coordinate, modes.addressing, modes.filtering)))

  template <class Texel, image_target Target = image_target::device>
  sampled_image_accessor<Texel, Dimensions, Target> get_access(handler& group,
                                                               const property_list& properties = {}) {
    return {*this, group, properties};
  }

  template <class Texel>
  host_sampled_image_accessor<Texel, Dimensions> get_host_access(const property_list& properties = {}) {
    return {*this, properties};
  }

  const sampler& get_sampler() const { return sampler_; }

 private:
  sampler sampler_;
};

#undef __GRIDSAN_CONSTRUCTORS
#undef __GRIDSAN_CONSTRUCTOR
#undef __GRIDSAN_UNWRAP

}  // namespace sycl

template <int Dimensions, class Allocator>
struct std::hash<sycl::image<Dimensions, Allocator>> : sycl::detail::HashOfIdentity {};
template <int Dimensions, class Allocator>
struct std::hash<sycl::unsampled_image<Dimensions, Allocator>> : sycl::detail::HashOfIdentity {};
template <int Dimensions, class Allocator>
struct std::hash<sycl::sampled_image<Dimensions, Allocator>> : sycl::detail::HashOfIdentity {};
