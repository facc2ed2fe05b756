// Correct. A method is chosen by the address space of its object.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg out=11 --arg far=1 --arg fixed=1 --arg box=1:100 --print out
// OUTPUT: out = [0, 1, 3, 4, 21, 9, 10, 11, 105, 7, 4]
#include <metal_stdlib>
using namespace metal;

struct Where {
    int unused;
    int tell() device { return 1; }
    int tell() threadgroup { return 3; }
    int tell() constant { return 4; }
    int tell() { return apart(); }
    int apart() const thread;
    int apart() const device;
    int only() thread { return 9; }
    template <class T> operator T() const device { return 11; }
    template <class T> operator T() const thread { return 10; }
};
int Where::apart() const thread { return 0; }
int Where::apart() const device { return 21; }

template <class T> struct Box {
    T value;
    constexpr Box() thread : value(5) {}
    constexpr Box() constant : value(7) {}
    thread Box &operator=(const thread Box &) thread = default;
    device Box &operator=(const thread Box &) device = default;
    thread T &get() thread { return value; }
    device T &get() device { return value; }
    constant T &get() constant { return value; }
};
constant Box<int> preset;
constant Where nowhere = {0};

kernel void where(device int *out, device Where *far, constant Where &fixed, device Box<int> *box) {
    threadgroup Where near;
    Where own;
    Box<int> own_box;
    own_box = Box<int>();
    coherent device int *boxed = &box->get();
    const int all[] = {own.tell(), far->tell(), near.tell(), fixed.tell(), far->apart(), own.only(),
                       own, *far, own_box.get() + *boxed, preset.get(), nowhere.tell()};
    for (int value : all) *out++ = value;
}
