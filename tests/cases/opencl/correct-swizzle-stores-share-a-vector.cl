// A store to some lanes reads none of the others, so two work-items can each fill half of a vector.
// RUN: gridsan launch %s --threads 2 --group-size 2 --arg out=1 --print out --werror
// OUTPUT: out = [4, 2, 1, 3]
kernel void halves(global int4 *out) {
    if (get_local_id(0) == 0)
        out->zy = (int2)(1, 2);
    else
        out->wx = (int2)(3, 4);
}
