// A pointer from a read-only accessor is not const. Only a write that happens is a fault.
// RUN(writes): gridsan run %s -- writes
// RUN(does-not): gridsan run %s
#include <sycl/sycl.hpp>

static void poke(sycl::queue &q, sycl::buffer<int> &data, bool writes) {
    q.submit([&](sycl::handler &h) {
        sycl::accessor in{data, h, sycl::read_only};
        h.single_task([=] {
            int *first = in.get_pointer();
            if (writes) *first = 1; // EXPECT(writes): invalid-access
        });
    });
}

int main(int argc, char **) {
    sycl::queue q;
    sycl::buffer<int> data{4};
    poke(q, data, argc > 1);
}
