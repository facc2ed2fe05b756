// `launch` instantiates a template, and learns each parameter's type from the source.
// RUN(template): gridsan launch %s --kernel 'sums::reduce<float, 8>' --groups 1 --group-size 8 --arg in=8:iota --arg out=1 --print out
// RUN(short): gridsan launch %s --kernel 'sums::reduce<int>' --groups 1 --group-size 4 --arg in=3:iota --arg out=1
// RUN(bounds): gridsan launch %s --kernel 'sums::reduce<int>' --groups 1 --group-size 8 --arg in=8:iota --arg out=1
// RUN(types): gridsan launch %s --kernel place --groups 1 --group-size 1 --arg box=1,2,3,0.5,4 --arg flip=1 --arg out=1 --print out
// OUTPUT(template): out = [28]
// EXPECT-ANYWHERE(bounds): invalid-launch
// OUTPUT(types): out = [-1, 5, 4.5]
namespace sums {

template <class T, int N = 4>
__global__ void __launch_bounds__(N) reduce(const T *__restrict__ in, T *out) {
    __shared__ T tile[N];
    tile[threadIdx.x] = in[threadIdx.x]; // EXPECT(short): out-of-bounds
    __syncthreads();
    if (threadIdx.x != 0) return;
    T sum = 0;
    for (T each : tile) sum += each;
    *out = sum;
}

}  // namespace sums

struct Tagged { char tag; };
struct Box : Tagged { short sides[2]; double scale; enum Kind { flat } kind; };

static __global__ void place(Box box, bool flip, float3 *out) {
    if (threadIdx.x == 0) *out = make_float3(flip ? -box.tag : box.tag, box.sides[0] + box.sides[1], box.scale + box.kind);
}
