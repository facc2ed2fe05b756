// SYCL's kernels, with accessors whose ranges the check must choose, and with pointers.
// RUN(bug): gridsan check %s
// RUN(fixed): gridsan check %s -DFIXED --werror
#include <sycl/sycl.hpp>

void mirror(sycl::queue &queue, sycl::buffer<int> &buffer)
{
    queue.submit([&](sycl::handler &group) {
        sycl::accessor data(buffer, group, sycl::read_write);
        sycl::local_accessor<int> line(64, group);
        group.parallel_for(sycl::nd_range<1>(1024, 64), [=](sycl::nd_item<1> item) {
            size_t i = item.get_global_id(0), me = item.get_local_id(0);
#ifndef FIXED
            if (i >= data.size()) return;
#endif
            line[me] = i < data.size() ? data[i] : 0;
            sycl::group_barrier(item.get_group()); // EXPECT(bug): barrier-divergence
            if (i < data.size()) data[i] = line[item.get_local_range(0) - 1 - me];
        });
    });
}

void transpose(sycl::queue &queue, float *data, int width)
{
    queue.submit([&](sycl::handler &group) {
        sycl::local_accessor<float, 2> tile({8, 9}, group);
        group.parallel_for<class Transpose>(sycl::nd_range<2>({64, 64}, {8, 8}), [=](sycl::nd_item<2> item) {
            size_t y = item.get_local_id(0), x = item.get_local_id(1);
            float &element = data[item.get_global_id(0) * width + item.get_global_id(1)];
            tile[y][x] = element; // EXPECT(bug): data-race
#ifdef FIXED
            item.barrier();
#endif
            element = 2 * tile[y][(x + 1) % item.get_local_range(1)];
        });
    });
}

void vote(sycl::queue &queue, const int *work, int *sum)
{
    queue.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> item) {
        for (int done = 0; sycl::any_of_group(item.get_group(), done < work[item.get_global_id(0)] % 4); ++done)
            if (item.get_sub_group().get_group_linear_id() == 0) sycl::group_barrier(item.get_sub_group());
    });
    queue.parallel_for(sycl::range<1>(256), sycl::reduction(sum, sycl::plus<>()),
                       [=](sycl::id<1> i, auto &total) { total += work[i]; });
    queue.single_task([=] { *sum += 1; });
}
