// Images and samplers.
#include "fixture.hpp"

namespace gridsan {
namespace {

constexpr cl_image_format one_int{CL_R, CL_SIGNED_INT32};

class Images : public OpenclTest {
 protected:
  /// The third side counts slices or layers.
  static cl_image_desc describe(cl_mem_object_type type, const Sizes& sides) {
    cl_image_desc description{};
    description.image_type = type;
    description.image_width = sides[0];
    description.image_height = sides[1];
    description.image_depth = description.image_array_size = sides[2];
    return description;
  }

  cl_mem make_image(const cl_image_desc& description, Ints texels = {}, cl_image_format format = one_int) {
    return clCreateImage(context, texels.empty() ? 0 : CL_MEM_COPY_HOST_PTR, &format, &description,
                         texels.empty() ? nullptr : texels.data(), &code);
  }

  Ints read_image(cl_mem image, const Sizes& origin, const Sizes& region) {
    Ints texels(region[0] * region[1] * region[2]);
    code = clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, texels.data(), 0,
                              nullptr, nullptr);
    return texels;
  }
};

TEST_F(Images, EveryListedFormatCanBeCreatedInEveryType) {
  for (const cl_mem_object_type type :
       {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D,
        CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D}) {
    cl_uint count = 0;
    clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, type, 0, nullptr, &count);
    EXPECT_GT(count, 60U);
    std::vector<cl_image_format> formats(count);
    clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, type, count, formats.data(), nullptr);
    for (const cl_image_format& format : formats) {
      cl_mem image = make_image(describe(type, {2, 2, 2}), {}, format);
      const auto told = query<cl_image_format>(clGetImageInfo, image, CL_IMAGE_FORMAT);
      EXPECT_EQ(told.image_channel_order, format.image_channel_order);
      EXPECT_EQ(told.image_channel_data_type, format.image_channel_data_type);
      clReleaseMemObject(image);
    }
  }
}

TEST_F(Images, OnlyAnUndefinedFormatIsAMisuse) {
  const cl_image_desc plane = describe(CL_MEM_OBJECT_IMAGE2D, {2, 2, 0});
  make_image(plane, {}, {CL_RGB, CL_UNORM_SHORT_565});
  EXPECT_EQ(code, CL_IMAGE_FORMAT_NOT_SUPPORTED);
  make_image(plane, {}, {CL_FLOAT, CL_RGBA});
  expect_refusal(code, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "make no format");
}

TEST_F(Images, HostPitchesAreFollowed) {
  cl_image_desc padded = describe(CL_MEM_OBJECT_IMAGE3D, {2, 1, 2});
  padded.image_row_pitch = 12;
  padded.image_slice_pitch = 24;
  EXPECT_EQ(read_image(make_image(padded, {1, 2, 0, 0, 0, 0, 3, 4}), {}, {2, 1, 2}), (Ints{1, 2, 3, 4}));
  padded.image_row_pitch = 4;
  make_image(padded, Ints(8));
  expect_refusal(code, CL_INVALID_IMAGE_DESCRIPTOR, "`image_row_pitch` is 4, but a row takes 8 bytes");
}

TEST_F(Images, ARegionPastAnEdgeIsOutOfBounds) {
  cl_mem image = make_image(describe(CL_MEM_OBJECT_IMAGE2D, {2, 2, 0}), {1, 2, 3, 4});
  EXPECT_EQ(read_image(image, {1, 0, 0}, {1, 2, 1}), (Ints{2, 4}));
  read_image(image, {1, 0, 0}, {2, 1, 1});
  expect_refusal(code, CL_INVALID_VALUE, "does not fit `image`, an image2d_t of {2, 2, 1}",
                 Kind::out_of_bounds);
}

TEST_F(Images, LayersOfA1DArrayCopyToRows) {
  cl_mem lines = make_image(describe(CL_MEM_OBJECT_IMAGE1D_ARRAY, {2, 0, 3}), {1, 2, 3, 4, 5, 6});
  cl_mem plane = make_image(describe(CL_MEM_OBJECT_IMAGE2D, {2, 2, 0}), Ints(4));
  EXPECT_EQ(read_image(lines, {1, 1, 0}, {1, 2, 1}), (Ints{4, 6}));
  clEnqueueCopyImage(queue, lines, plane, Sizes{0, 1, 0}.data(), Sizes{}.data(), Sizes{2, 2, 1}.data(), 0,
                     nullptr, nullptr);
  EXPECT_EQ(read_image(plane, {}, {2, 2, 1}), (Ints{3, 4, 5, 6}));
}

TEST_F(Images, CopyToAndFromBuffers) {
  cl_mem image = make_image(describe(CL_MEM_OBJECT_IMAGE2D, {2, 2, 0}), Ints(4));
  cl_mem buffer = make_buffer({7, 8, 9});
  const Sizes column{1, 2, 1};
  clEnqueueCopyBufferToImage(queue, buffer, image, 4, Sizes{1, 0, 0}.data(), column.data(), 0, nullptr,
                             nullptr);
  EXPECT_EQ(read_image(image, {}, {2, 2, 1}), (Ints{0, 8, 0, 9}));
  clEnqueueCopyImageToBuffer(queue, image, buffer, Sizes{0, 1, 0}.data(), Sizes{2, 1, 1}.data(), 0, 0,
                             nullptr, nullptr);
  EXPECT_EQ(read(buffer), (Ints{0, 9, 9}));
}

TEST_F(Images, OneMadeFromABufferSharesItsBytes) {
  cl_image_desc description = describe(CL_MEM_OBJECT_IMAGE1D_BUFFER, {2, 0, 0});
  description.buffer = make_buffer({1, 2, 3});
  const std::array<cl_int, 4> colour{-5, 0, 0, 0};
  clEnqueueFillImage(queue, make_image(description), colour.data(), Sizes{1, 0, 0}.data(),
                     Sizes{1, 1, 1}.data(), 0, nullptr, nullptr);
  EXPECT_EQ(read(description.buffer), (Ints{1, -5, 3}));
  description.image_width = 4;
  make_image(description);
  expect_refusal(code, CL_INVALID_IMAGE_DESCRIPTOR, "takes 16 bytes");
}

TEST_F(Images, AFillIsConvertedAndAMapShowsIt) {
  cl_mem image = make_image(describe(CL_MEM_OBJECT_IMAGE2D, {3, 2, 0}), {}, {CL_BGRA, CL_UNORM_INT8});
  const std::array<float, 4> red{1, 0, 0, 0.2F};
  const Sizes corner{2, 1, 0};
  const Sizes one{1, 1, 1};
  clEnqueueFillImage(queue, image, red.data(), corner.data(), one.data(), 0, nullptr, nullptr);
  std::size_t pitch = 0;
  const auto* bytes = static_cast<const cl_uchar*>(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ,
                                                                     corner.data(), one.data(), &pitch,
                                                                     nullptr, 0, nullptr, nullptr, &code));
  ASSERT_EQ(code, CL_SUCCESS);
  EXPECT_EQ(pitch, 12U);
  EXPECT_EQ(Ints(bytes, bytes + 4), (Ints{0, 0, 255, 51}));
}

TEST_F(Images, SamplersHaveDefaultsAndAreChecked) {
  const std::array<cl_sampler_properties, 3> linear{CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler = clCreateSamplerWithProperties(context, linear.data(), nullptr);
  EXPECT_EQ(query<cl_filter_mode>(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
  EXPECT_EQ(query<cl_addressing_mode>(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE),
            CL_ADDRESS_CLAMP);
  clCreateSampler(context, CL_FALSE, CL_FILTER_NEAREST, CL_ADDRESS_CLAMP, &code);
  expect_refusal(code, CL_INVALID_VALUE, "`addressing_mode`");
}

TEST_F(Images, AKernelSamplesThem) {
  cl_kernel kernel = make_kernel(R"(kernel void k(read_only image2d_t in, sampler_t how, global int *out) {
    out[get_global_id(0)] = read_imagei(in, how, (int2)((int)get_global_id(0), 1)).x;
  })");
  cl_mem out = make_buffer(Ints(3));
  expect_refusal(set_argument(kernel, 0, out), CL_INVALID_MEM_OBJECT, "is given a buffer");
  expect_refusal(set_argument(kernel, 0, make_image(describe(CL_MEM_OBJECT_IMAGE1D, {2, 0, 0}))),
                 CL_INVALID_ARG_VALUE, "is given an image1d_t");
  set_argument(kernel, 0, make_image(describe(CL_MEM_OBJECT_IMAGE2D, {2, 2, 0}), {1, 2, 3, 4}));
  set_argument(kernel, 1,
               clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, nullptr));
  set_argument(kernel, 2, out);
  EXPECT_EQ(launch(kernel, 3), CL_SUCCESS);
  EXPECT_EQ(read(out), (Ints{3, 4, 4}));
}

}  // namespace
}  // namespace gridsan
