// The accessors of images, in kernels and on the host.
#pragma once

#include "../detail/commands.hpp"
#include "../detail/storage.hpp"
#include "../host/declarations.hpp"
#include "../host/property.hpp"
#include "image_format.hpp"
#include "sampler.hpp"
#include "vec.hpp"

namespace sycl {

enum class image_target { device, host_task };

namespace detail {

/// What an accessor needs of an image of any kind.
template <int Dimensions>
struct ImageContents {
  gridsan::ImageLayout layout;
  range<Dimensions> sides;
  Storage storage;
};

/// The four channels of `Texel` travel as these.
template <class Texel>
using ChannelOf = std::conditional_t<is_floating<Element<Texel>>, float, Element<Texel>>;

/// The first `Count` lanes as a `T` each. The rest are not read, so they need not be defined.
template <class T, int Count, class Vector>
Words words_of(const Vector& vector) {
  static_assert(Lanes<Vector>::count >= Count, "there are too few coordinates or channels");
  Words words = {};
  for_each_index<Count>([&](std::size_t index) {
    words[index] = __builtin_bit_cast(unsigned, static_cast<T>(lane(vector, index)));
  });
  return words;
}

template <class Texel, int Dimensions, access_mode Mode, bool OnHost>
class ImageAccess {
  using Plain = std::remove_const_t<Texel>;
  using Channel = ChannelOf<Plain>;
  static_assert(Lanes<Plain>::count == 4 && sizeof(Channel) == 4,
                "a texel is an int4, uint4, float4 or half4");

  static constexpr bool reads = Mode != access_mode::write && Mode != access_mode::discard_write;
  static constexpr bool writes = Mode != access_mode::read;

 public:
  using value_type = std::conditional_t<writes, Texel, const Texel>;
  using reference = value_type&;
  using const_reference = const Texel&;

  ImageAccess(const ImageContents<Dimensions>& image, handler& group) : ImageAccess(image, nullptr) {
    commands_of(group).require(image.storage.device_address(), writes);
  }
  explicit ImageAccess(const ImageContents<Dimensions>& image)
      : ImageAccess(image, image.storage.lock(writes)) {
    static_assert(OnHost, "an image accessor for a kernel needs a handler");
  }

  range<Dimensions> get_range() const { return sides_; }
  std::size_t size() const noexcept { return sides_.size(); }
  std::size_t get_count() const { return size(); }

  template <class Coordinates>
  Plain read(const Coordinates& at) const {
    return sample(at, 0);
  }

  template <class Coordinates>
  Plain read(const Coordinates& at, const sampler& modes) const {
    return sample(at, modes.bits());
  }

  template <class Coordinates>
  void write(const Coordinates& at, const Plain& texel) const {
    static_assert(writes, "the accessor is read-only");
    const Words position = words_of<int, Dimensions>(at);
    const Words channels = words_of<Channel, 4>(texel);
    if constexpr (OnHost)
      image_.texels.write(__builtin_bit_cast(Quad, position), __builtin_bit_cast(Quad, channels));
    else
      __gridsan_image_write(image_.address, position, channels, type_code<Channel>);
  }

 private:
  struct Held {
    HostImage texels;
    std::shared_ptr<void> lock;
  };

  ImageAccess(const ImageContents<Dimensions>& image, std::shared_ptr<void> lock) : sides_(image.sides) {
    if constexpr (OnHost)
      image_ = {{image.layout, static_cast<std::byte*>(image.storage.host_address())}, std::move(lock)};
    else
      image_.address = image.storage.device_address();
  }

  template <class Coordinates>
  Plain sample(const Coordinates& at, unsigned modes) const {
    static_assert(reads, "the accessor is write-only");
    using Coordinate = std::conditional_t<is_floating<Element<Coordinates>>, float, int>;
    const Words position = words_of<Coordinate, Dimensions>(at);
    vec<Channel, 4> texel;
    if constexpr (OnHost) {
      texel = __builtin_bit_cast(
          decltype(texel),
          image_.texels.read(modes, __builtin_bit_cast(Quad, position), is_floating<Coordinate>));
    } else {
      native(texel) = (typename Native<Channel, 4>::Type)__gridsan_image_read(
          image_.address, modes, position, type_code<Coordinate>, type_code<Channel>);
    }
    if constexpr (std::is_same_v<Channel, Element<Plain>>)
      return texel;
    else
      return texel.template convert<Element<Plain>>();
  }

  std::conditional_t<OnHost, Held, ImagePointer<Channel, Dimensions, reads, writes>> image_;
  range<Dimensions> sides_;
};

template <class Texel>
inline constexpr access_mode usual_mode =
    std::is_const_v<Texel> ? access_mode::read : access_mode::read_write;

/// It reads through the sampler that its image was made with.
template <class Texel, int Dimensions, bool OnHost>
class SampledAccess : private ImageAccess<Texel, Dimensions, access_mode::read, OnHost> {
  using Base = ImageAccess<Texel, Dimensions, access_mode::read, OnHost>;

 public:
  using Base::size;
  using typename Base::const_reference, typename Base::reference, typename Base::value_type;

  template <class Image, class... Group>
  explicit SampledAccess(const Image& image, Group&... group)
      : Base(image.contents(), group...), modes_(image.get_sampler()) {}

  template <class Coordinates>
  std::remove_const_t<Texel> read(const Coordinates& at) const {
    return Base::read(at, modes_);
  }

 private:
  sampler modes_;
};

}  // namespace detail

template <class Texel, int Dimensions, access_mode Mode, image_target Target = image_target::device>
class unsampled_image_accessor
    : public detail::ImageAccess<Texel, Dimensions, Mode, Target == image_target::host_task> {
 public:
  template <class Image>
  unsampled_image_accessor(Image& image, handler& group, const property_list& = {})
      : unsampled_image_accessor::ImageAccess(image.contents(), group) {}
};

template <class Texel, int Dimensions = 1, access_mode Mode = detail::usual_mode<Texel>>
class host_unsampled_image_accessor : public detail::ImageAccess<Texel, Dimensions, Mode, true> {
 public:
  template <class Image, class = typename Image::allocator_type>
  host_unsampled_image_accessor(Image& image, const property_list& = {})
      : host_unsampled_image_accessor::ImageAccess(image.contents()) {}
};

template <class Texel, int Dimensions, image_target Target = image_target::device>
class sampled_image_accessor
    : public detail::SampledAccess<Texel, Dimensions, Target == image_target::host_task> {
 public:
  template <class Image>
  sampled_image_accessor(Image& image, handler& group, const property_list& = {})
      : sampled_image_accessor::SampledAccess(image, group) {}
};

template <class Texel, int Dimensions>
class host_sampled_image_accessor : public detail::SampledAccess<Texel, Dimensions, true> {
 public:
  template <class Image, class = typename Image::allocator_type>
  host_sampled_image_accessor(Image& image, const property_list& = {})
      : host_sampled_image_accessor::SampledAccess(image) {}
};

template <class Texel, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<Texel, Dimensions, Mode, target::image, IsPlaceholder>
    : public unsampled_image_accessor<Texel, Dimensions, Mode> {
 public:
  using unsampled_image_accessor<Texel, Dimensions, Mode>::unsampled_image_accessor;
};

template <class Texel, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<Texel, Dimensions, Mode, target::host_image, IsPlaceholder>
    : public host_unsampled_image_accessor<Texel, Dimensions, Mode> {
 public:
  using host_unsampled_image_accessor<Texel, Dimensions, Mode>::host_unsampled_image_accessor;
};

}  // namespace sycl
