// Each way to get an id, into a variable that is too small for it. A cast, or a vector's lane, may wrap.
// RUN(large): gridsan run %s
// RUN(wraps): gridsan run %s -- wraps
#include <sycl/sycl.hpp>
#include <cstdint>

int main(int argc, char **) {
    constexpr size_t count = 300;
    sycl::queue q{sycl::property::queue::in_order{}};
    auto *out = sycl::malloc_device<sycl::uchar4>(count, q);
    if (argc > 1) {
        q.parallel_for(count, [=](sycl::item<1> i) {
            const std::uint8_t cast = static_cast<std::uint8_t>(i[0]), fits = i.get_linear_id() % 256;
            out[i] = sycl::uchar4(cast, fits, i[0], 0) + sycl::uchar4(i.get_id(0));
        }).wait();
        return 0;
    }
    q.parallel_for(count, [=](sycl::id<1> i) {
        const std::uint8_t by_subscript = i[0]; // EXPECT(large): index-overflow
        const std::uint8_t by_conversion = i; // EXPECT(large): index-overflow
        out[i] = sycl::uchar4(by_subscript, by_conversion, 0, 0);
    });
    q.parallel_for(sycl::nd_range<1>{count, 100}, [=](sycl::nd_item<1> item) {
        const std::uint8_t global = item.get_global_id(0); // EXPECT(large): index-overflow
        const std::uint8_t linear = item.get_global_linear_id(); // EXPECT(large): index-overflow
        out[item.get_global_id(0)] = sycl::uchar4(global, linear, 0, 0);
    });
    q.wait();
}
