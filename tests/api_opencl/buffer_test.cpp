// Buffers, maps and shared virtual memory.
#include <bit>
#include <numeric>

#include "fixture.hpp"

namespace gridsan {
namespace {

class Buffers : public OpenclTest {
 protected:
  static Ints iota(std::size_t count) {
    Ints values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
  }

  cl_mem sub_buffer(cl_mem parent, cl_buffer_region region, cl_mem_flags flags = 0) {
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
  }

  cl_int* map(cl_mem buffer, cl_map_flags flags, std::size_t offset, std::size_t size) {
    return static_cast<cl_int*>(
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, 0, nullptr, nullptr, &code));
  }

  cl_int unmap(cl_mem buffer, void* pointer) {
    return clEnqueueUnmapMemObject(queue, buffer, pointer, 0, nullptr, nullptr);
  }

  cl_int fill(cl_mem buffer, cl_int value, std::size_t offset, std::size_t size) {
    return clEnqueueFillBuffer(queue, buffer, &value, sizeof value, offset, size, 0, nullptr, nullptr);
  }
};

using Maps = Buffers;
using Svm = Buffers;

TEST_F(Buffers, CreationIsChecked) {
  clCreateBuffer(context, 0, 0, nullptr, &code);
  expect_refusal(code, CL_INVALID_BUFFER_SIZE, "`size` is 0");
  clCreateBuffer(context, CL_MEM_READ_ONLY, 4, &code, &code);
  expect_refusal(code, CL_INVALID_HOST_PTR, "`host_ptr` is given");
  clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr, &code);
  expect_refusal(code, CL_INVALID_VALUE, "more than one");
}

TEST_F(Buffers, WriteFillAndCopy) {
  cl_mem buffer = make_buffer(Ints(6));
  const Ints written{1, 2};
  clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, written.data(), 0, nullptr, nullptr);
  fill(buffer, 9, 8, 8);
  clEnqueueCopyBuffer(queue, buffer, buffer, 4, 16, 8, 0, nullptr, nullptr);
  EXPECT_EQ(read(buffer), (Ints{1, 2, 9, 9, 2, 9}));
}

TEST_F(Buffers, TransfersThatLeaveThemAreOutOfBounds) {
  cl_mem buffer = make_buffer({1, 2});
  Ints host(4);
  expect_refusal(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4, 8, host.data(), 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "8 bytes at offset 4 do not fit `buffer`", Kind::out_of_bounds);
  expect_refusal(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, host.data(), 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "do not fit", Kind::out_of_bounds);
  expect_refusal(fill(buffer, 0, 0, 12), CL_INVALID_VALUE, "do not fit", Kind::out_of_bounds);
  EXPECT_EQ(map(buffer, CL_MAP_READ, 0, 12), nullptr);
  expect_refusal(code, CL_INVALID_VALUE, "do not fit", Kind::out_of_bounds);
  EXPECT_EQ(read(buffer), (Ints{1, 2}));
}

TEST_F(Buffers, HostAccessFlagsHold) {
  cl_mem buffer = make_buffer({1}, CL_MEM_HOST_READ_ONLY);
  expect_refusal(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, &code, 0, nullptr, nullptr),
                 CL_INVALID_OPERATION, "forbid the host to write");
  EXPECT_EQ(read(buffer), Ints{1});
}

TEST_F(Buffers, RectanglesFollowTheirPitches) {
  cl_mem buffer = make_buffer(iota(16));
  const Sizes origin{4, 1, 0};
  const Sizes host_origin{4, 0, 0};
  Ints host(6, -1);
  const auto read_rectangle = [&](const Sizes& region, std::size_t pitch) {
    return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin.data(), host_origin.data(), region.data(),
                                   pitch, 0, 12, 0, host.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(read_rectangle({8, 2, 1}, 16), CL_SUCCESS);
  EXPECT_EQ(host, (Ints{-1, 5, 6, -1, 9, 10}));
  expect_refusal(read_rectangle({8, 2, 1}, std::size_t{1} << 63U), CL_INVALID_VALUE, "the region ends at",
                 Kind::out_of_bounds);
  expect_refusal(read_rectangle({8, 2, 0}, 16), CL_INVALID_VALUE, "clEnqueueReadBufferRect");
}

TEST_F(Buffers, InterleavedRectanglesDoNotOverlap) {
  cl_mem buffer = make_buffer(iota(8));
  const auto copy_columns = [&](std::size_t to) {
    return clEnqueueCopyBufferRect(queue, buffer, buffer, Sizes{}.data(), Sizes{to, 0, 0}.data(),
                                   Sizes{8, 2, 1}.data(), 16, 0, 16, 0, 0, nullptr, nullptr);
  };
  expect_refusal(copy_columns(4), CL_MEM_COPY_OVERLAP, "overlap");
  EXPECT_EQ(copy_columns(8), CL_SUCCESS);
  EXPECT_EQ(read(buffer), (Ints{0, 1, 0, 1, 4, 5, 4, 5}));
}

TEST_F(Buffers, SubBuffersShareTheirParentsBytes) {
  cl_mem parent = make_buffer(iota(64), CL_MEM_READ_ONLY);
  cl_mem part = sub_buffer(parent, {128, 8});
  expect_refusal(clEnqueueCopyBuffer(queue, parent, part, 132, 0, 8, 0, nullptr, nullptr),
                 CL_MEM_COPY_OVERLAP, "overlap");
  sub_buffer(parent, {4, 8});
  expect_refusal(code, CL_MISALIGNED_SUB_BUFFER_OFFSET, "no multiple of 128");
  sub_buffer(parent, {0, 8}, CL_MEM_READ_WRITE);
  expect_refusal(code, CL_INVALID_VALUE, "the parent's flags forbid");

  fill(parent, -1, 132, 4);
  clReleaseMemObject(parent);
  EXPECT_EQ(read(part), (Ints{32, -1}));
  EXPECT_EQ(query<cl_mem_flags>(clGetMemObjectInfo, part, CL_MEM_FLAGS),
            CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR);
}

TEST_F(Buffers, DestructorCallbacksWaitForCommandsAndRunNewestFirst) {
  cl_mem buffer = make_buffer({5});
  std::string order;
  clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void* text) { *static_cast<std::string*>(text) += 'a'; }, &order);
  clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void* text) { *static_cast<std::string*>(text) += 'b'; }, &order);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_int value = 0;
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &value, 1, &gate, nullptr);
  clReleaseMemObject(buffer);
  EXPECT_EQ(order, "");
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(queue);
  EXPECT_EQ(value, 5);
  EXPECT_EQ(order, "ba");
}

TEST_F(Maps, WritesReachTheBuffer) {
  cl_mem buffer = make_buffer({1, 2, 3});
  cl_int* const mapped = map(buffer, CL_MAP_READ | CL_MAP_WRITE, 4, 8);
  mapped[1] += mapped[0];
  EXPECT_EQ(query<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1U);
  EXPECT_EQ(unmap(buffer, mapped), CL_SUCCESS);
  EXPECT_EQ(read(buffer), (Ints{1, 2, 5}));
  expect_refusal(unmap(buffer, mapped), CL_INVALID_VALUE, "is not where this buffer is mapped");
}

TEST_F(Maps, OfHostMemoryGiveTheHostsPointer) {
  Ints host{1, 2};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 8, host.data(), nullptr);
  fill(buffer, 7, 4, 4);
  EXPECT_EQ(map(buffer, CL_MAP_READ, 4, 4), &host[1]);
  EXPECT_EQ(host, (Ints{1, 7}));
  clReleaseMemObject(buffer);
}

TEST_F(Maps, OnlyConflictingUseIsFound) {
  cl_mem buffer = make_buffer({1, 2, 3});
  cl_int* const reading = map(buffer, CL_MAP_READ, 0, 8);
  EXPECT_EQ(read(buffer), (Ints{1, 2, 3}));
  fill(buffer, 0, 8, 4);
  EXPECT_TRUE(take_findings().empty());
  expect_refusal(fill(buffer, 0, 4, 4), CL_SUCCESS, "is written while it is mapped for reading");
  unmap(buffer, reading);

  map(buffer, CL_MAP_WRITE, 0, 8);
  EXPECT_NE(map(buffer, CL_MAP_WRITE, 8, 4), nullptr);
  EXPECT_EQ(map(buffer, CL_MAP_WRITE, 4, 4), nullptr);
  expect_refusal(code, CL_INVALID_OPERATION, "while it is mapped for writing");
}

TEST_F(Maps, AMappedBufferCanStageATransfer) {
  cl_int* const pinned = map(make_buffer({4}), CL_MAP_WRITE, 0, 4);
  cl_mem target = make_buffer({0});
  clEnqueueWriteBuffer(queue, target, CL_TRUE, 0, 4, pinned, 0, nullptr, nullptr);
  EXPECT_EQ(read(target), Ints{4});
}

TEST_F(Svm, FillCopyAndMap) {
  auto* const shared = static_cast<cl_int*>(clSVMAlloc(context, 0, 12, 4096));
  EXPECT_EQ(std::bit_cast<std::uintptr_t>(shared) % 4096, 0U);
  const cl_int three = 3;
  const cl_int eight = 8;
  clEnqueueSVMMemFill(queue, shared, &three, 4, 12, 0, nullptr, nullptr);
  clEnqueueSVMMemcpy(queue, CL_TRUE, shared + 1, &eight, 4, 0, nullptr, nullptr);
  EXPECT_EQ(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 12, 0, nullptr, nullptr), CL_SUCCESS);
  EXPECT_EQ(Ints(shared, shared + 3), (Ints{3, 8, 3}));
  EXPECT_EQ(clEnqueueSVMUnmap(queue, shared, 0, nullptr, nullptr), CL_SUCCESS);

  cl_mem view = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 8, shared + 1, nullptr);
  EXPECT_EQ(query<cl_bool>(clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER), CL_TRUE);
  EXPECT_EQ(read(view), (Ints{8, 3}));
}

TEST_F(Svm, OverrunsAndUseAfterFreeAreFound) {
  void* shared = clSVMAlloc(context, 0, 8, 0);
  Ints host(4);
  expect_refusal(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, host.data(), 16, 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "do not fit `dst_ptr`", Kind::out_of_bounds);
  EXPECT_EQ(clEnqueueSVMFree(queue, 1, &shared, nullptr, nullptr, 0, nullptr, nullptr), CL_SUCCESS);
  clFinish(queue);
  expect_refusal(clEnqueueSVMMemcpy(queue, CL_TRUE, host.data(), shared, 8, 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "has been freed", Kind::use_after_free);
  clSVMFree(context, shared);
  expect_finding(Kind::use_after_free, "clSVMFree");
  clSVMFree(context, host.data());
  expect_finding(Kind::api_misuse, "does not point into shared virtual memory");
}

}  // namespace
}  // namespace gridsan
