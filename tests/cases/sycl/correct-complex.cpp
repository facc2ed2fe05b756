// std::complex in a kernel.
// RUN: gridsan run %s
// OUTPUT: (-5,10) (3,4) 25 (1,2)
#include <sycl/sycl.hpp>
#include <complex>
#include <iostream>

int main() {
    sycl::queue q;
    auto *z = sycl::malloc_shared<std::complex<float>>(3, q);
    auto *wide = sycl::malloc_shared<std::complex<double>>(1, q);
    z[0] = {3, 4}, z[1] = {1, 2}, *wide = {-5, 10};
    q.single_task([=] {
        z[0] *= z[1];
        z[1] = z[0] / z[1];
        z[2] = std::norm(z[1]);
        *wide /= std::complex<double>(z[1]);
    }).wait();
    std::cout << z[0] << ' ' << z[1] << ' ' << z[2].real() << ' ' << *wide << '\n';
}
